// The cards fill the same area on every page, and share their edges so that one cut parts two.
#let data = json("data.json")
#let (WIDTH, HEIGHT, PADDING, VISION) = (186mm, 248mm, 3mm, 42mm)
#let CUT = 0.15mm + luma(170)
#let faint = text.with(fill: rgb("#6b5c4d"), style: "italic")

#set document(title: data.words.title)
#set text(font: "Velada", lang: data.lang, fill: rgb("#1c1410"), ligatures: false, overhang: false)
#set text(top-edge: 0.85em, bottom-edge: -0.3em)
#set par(leading: 0pt, spacing: 0pt)
#let (across, down) = data.paper.map(side => side * 1mm)
#set page(
  width: across,
  height: down,
  margin: (x: (across - WIDTH) / 2, y: (down - HEIGHT) / 2),
  footer-descent: 3mm,
  footer: align(center, faint(8pt, data.words.footer)),
)

// Writes a text in the room that it is given, smaller if it must be. A word too long for a line breaks anywhere.
#let fitted(words, size) = layout(room => {
  let body = {
    show regex("\S{18,}"): word => word.text.clusters().join(box())
    words
  }
  let widest = calc.max(0pt, ..words.split(" ").filter(word => word.clusters().len() < 18).map(word => {
    measure(text(size, word)).width
  }))
  let size = size * calc.min(1, room.width / calc.max(widest, 1pt))
  while measure(text(size, body), width: room.width).height > room.height { size *= 0.93 }
  text(size, body)
})

#let ghost(card) = grid(
  rows: (VISION, 1fr),
  row-gutter: 2mm,
  grid(
    columns: (VISION, 1fr),
    rows: VISION,
    column-gutter: PADDING,
    if card.picture != none { image(card.picture, width: VISION, alt: card.vision) } else {
      rect(width: VISION, height: VISION, radius: 2mm, stroke: CUT, inset: 2mm, {
        align(center + horizon, emph(fitted(card.vision, 11pt)))
      })
    },
    context {
      let width = WIDTH / 2 - 3 * PADDING - VISION
      let needed = measure(block(width: width, fitted(card.title, 14pt))).height
      grid(
        rows: (calc.min(needed + 0.1mm, 11.5mm), 1fr),
        row-gutter: 1.5mm,
        fitted(card.title, 14pt),
        fitted(card.text, 10.5pt),
      )
    },
  ),
  grid(
    columns: (1fr, 14mm),
    rows: (3.5mm, 1fr),
    column-gutter: 2mm,
    faint(fitted(data.words.requirement, 7.5pt)),
    align(center, faint(fitted(data.words.listening, 7.5pt))),
    fitted(card.requirement, 9.5pt),
    align(center + horizon, circle(radius: 4mm, inset: 0pt, stroke: CUT, text(14pt, card.level))),
  ),
)

#let small((note, words)) = grid(
  columns: 1fr,
  rows: (1fr, 7mm),
  row-gutter: 1mm,
  align: center + horizon,
  fitted(words, 15pt),
  faint(fitted(note, 8pt)),
)

#let sheets(cards, across, down) = for sheet in cards.chunks(across * down) {
  pagebreak(weak: true)
  grid(
    columns: (WIDTH / across,) * across,
    rows: HEIGHT / down - 0.001mm,
    inset: PADDING,
    ..sheet.map(grid.cell.with(stroke: CUT)),
  )
}

#sheets(data.ghosts.map(ghost), 2, 4)
#sheets(data.small.map(small), 4, 5)
