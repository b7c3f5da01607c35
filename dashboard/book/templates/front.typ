// The cover, the colophon and the contents.
#import "style.typ": *
#show: book
#set par(justify: false)

#page(margin: 16mm, rect(width: 100%, height: 100%, stroke: 1.1pt + GOLD, inset: 1.6mm, {
  rect(width: 100%, height: 100%, stroke: 0.35pt + GOLD, inset: (x: 16mm, y: 14mm), {
    set align(center)
    v(1.1fr)
    block(caps(data.games, size: 13pt, fill: GOLD))
    v(9mm)
    headline(46pt, data.title)
    v(7mm)
    sprig(80mm)
    v(0.7fr)
    if data.scenery {
      rect(stroke: 0.35pt + GOLD, inset: 1.4mm, radius: 2mm, picture("dawn.svg", 134mm))
    } else { triangle(56mm) }
    v(0.7fr)
    headline(if data.players.clusters().len() < 120 { 19pt } else { 14pt }, emph(data.players))
    v(1fr)
    block(caps(data.words.span, size: 12pt))
  })
}))

#page(align(center + bottom, {
  headline(14pt, data.tally)
  v(3mm)
  aside(par(data.colophon) + par(data.words.pictures))
}))

#opening("", data.words.contents, "")
#for rows in data.contents {
  for (number, title, day, page) in rows {
    block(spacing: 3.2mm, breakable: false, pad(x: 6mm, to-page(page, grid(
      columns: (9mm, 1fr, 9mm),
      align: (right + top, left, right + bottom),
      column-gutter: 3mm,
      text(FAINT, top-edge: 0.76em, number),
      {
        display(12.5pt, title)
        box(width: 1fr, inset: (x: 0.5em), repeat(gap: 0.45em, text(FAINT, ".")))
        box(aside(day))
      },
      str(page),
    ))))
  }
  v(4mm)
}
// The first game begins on a right-hand page.
#context if calc.odd(here().page()) { pagebreak() }
