// The look of the book: its page, its letters and its ornaments.
#let data = json("data.json")

#let (INK, FAINT, RULE, GOLD) = (rgb("#1c1410"), rgb("#6b5c4d"), rgb("#c4b7a3"), rgb("#9a6a24"))
#let TONES = (plain: FAINT, dark: GOLD, good: rgb("#2f6657"), bad: rgb("#9c2f23"))
#let WIDTH = 156mm // of the text, on either paper
#let HAIRLINE = 0.4pt + RULE

// Our heading font has Western letters only. Typst brings the other, and the system may have the rest.
#let display(size, body, ..more) = {
  text(font: ("Velada", "Libertinus Serif"), size: size, hyphenate: false, ..more, body)
}
#let headline(size, body) = block(par(justify: false, leading: 0.45 * size, display(size, body)))
#let caps(body, size: 10pt, fill: FAINT) = text(size, fill, tracking: 0.07em, hyphenate: false, smallcaps(body))
#let aside(body) = text(9.5pt, FAINT, body)
#let picture(name, width) = box(clip: true, radius: 1mm, image(name, width: width))
#let sprig(width) = image("sprig.svg", width: width)
#let to-page(number, body) = link("page:" + str(number), body)

// A word wider than `room` shrinks a little, or else breaks anywhere. Scripts with no spaces have their own rules.
#let breaking(room, body, letters: 8) = {
  let long = "[^\s\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]{" + str(letters) + ",}"
  show regex(long): word => context {
    let fit = room / calc.max(room, measure(word).width)
    if fit == 1 { word } else if fit > 0.7 { text(0.99em * fit, word) } else { word.text.clusters().join(box()) }
  }
  body
}

// The Triangle, for a séance, which has no scenery.
#let triangle(width) = box(width: width, height: 0.866 * width, {
  let outline(inset, stroke) = place(polygon(
    stroke: (paint: GOLD, thickness: stroke, join: "round"),
    (50%, 2 * inset), (100% - 1.732 * inset, 100% - inset), (1.732 * inset, 100% - inset),
  ))
  outline(0mm, 0.9pt)
  outline(0.04 * width, 0.3pt)
  place(center + horizon, dy: 0.144 * width, circle(radius: 0.14 * width, stroke: 0.7pt + GOLD))
  place(center + horizon, dy: 0.144 * width, circle(radius: 0.035 * width, fill: GOLD))
})

// The book is typeset in pieces, and this one begins at the page `data.first`.
#let book(body) = {
  let (width, height) = data.paper.map(side => side * 1mm)
  let spare = (width - WIDTH) / 2
  set page(width: width, height: height, margin: (inside: spare + 3mm, outside: spare - 3mm, y: 25mm))
  set page(binding: if calc.odd(data.first) { left } else { right })
  set text(font: "Libertinus Serif", size: 11pt, fill: INK, lang: data.lang)
  set par(justify: true, leading: 0.6em, spacing: 0.85em, justification-limits: (tracking: (min: -0.01em, max: 0.02em)))
  show heading: set text(weight: "regular")
  show: breaking.with(43mm, letters: 24)
  body
}

// Pages that share a running head. The first has none, since it shows the title itself.
#let section(head, body) = {
  let number() = data.first + here().page() - 1
  page(
    header: context if query(<start>).all(start => start.location().page() != here().page()) {
      let words = if calc.even(number()) { data.words.title } else { head }
      let fit = calc.min(1, 0.95 * WIDTH / measure(caps(words)).width)
      align(center, box(caps(words, size: fit * 10pt)))
    },
    footer: context align(center, text(10pt, FAINT, str(number()))),
    [#metadata(none)<start>#body],
  )
}

#let opening(kicker, title, lead, size: 28pt) = block(width: 100%, below: 7mm, sticky: true, breakable: false, {
  set align(center)
  set par(justify: false)
  if kicker != "" { block(below: 5mm, caps(kicker)) }
  show heading: it => headline(if title.clusters().len() > 60 { 0.75 * size } else { size }, breaking(WIDTH, it.body))
  heading(title)
  if lead != "" { block(above: 5mm, emph(lead)) }
  block(above: 5mm, sprig(size / 28pt * 50mm))
})
