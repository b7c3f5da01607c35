// The Journeys, the ranking and the honours.
#import "style.typ": *
#import "tale.typ": lines, marked, together
#let words = data.words
#show: book

#let page-of(game) = to-page(data.pages.at(game), words.page + "\u{a0}" + str(data.pages.at(game)))

// A séance is a numbered circle on the path, and a level is a diamond.
#let stop(passage) = {
  let (colour, is-level) = (TONES.at(passage.tone), passage.game == "")
  let marker = if is-level { rotate(45deg, square(size: 3.6mm, fill: GOLD, stroke: 2pt + white)) } else {
    circle(radius: 3.8mm, inset: 0pt, fill: white, stroke: 0.8pt + colour, display(10pt, fill: colour, passage.mark))
  }
  block(width: 100%, stroke: (left: 0.8pt + RULE), inset: (left: 9mm, y: 3.5mm), {
    place(dx: -13mm, dy: -2.2mm, box(width: 8mm, height: 8mm, align(center + horizon, marker)))
    grid(
      columns: (1fr, auto, auto),
      block(sticky: true, below: 0.9em, headline(14pt, marked(passage.heading))) + lines(passage.lines, data.lang),
      for name in passage.art { pad(left: 5mm, picture(name, 17mm)) },
      if not is-level { box(width: 17mm, inset: (top: 1mm), align(right, aside(page-of(passage.game)))) },
    )
  })
}

#for tale in data.journeys {
  section(tale.title, {
    opening(tale.kicker, tale.title, tale.lead)
    for passage in tale.stops { block(spacing: 0pt, pad(left: 14mm, right: 10mm, together(stop(passage)))) }
  })
}

#set par(justify: false)

#let ranked(row) = (
  display(13pt, fill: if row.rank == "1" { GOLD } else { FAINT }, row.rank),
  block(below: 2mm, headline(12.5pt, row.title)) + aside(row.details),
  if row.rank == "" { aside(row.score) } else { display(15pt, row.score) },
  aside(page-of(row.game)),
)

#if data.ranking != () {
  section(words.ranking, {
    opening(words.span, words.ranking, "")
    for board in data.ranking {
      block(below: 9mm, pad(x: 4mm, table(
        columns: (11mm, 1fr, 19mm, 17mm),
        align: (center + horizon, left + horizon, right + horizon, right + horizon),
        stroke: (_, _) => (bottom: HAIRLINE),
        inset: (x: 1.5mm, y: 2.2mm),
        table.header(table.cell(colspan: 4, align: center, caps(board.name, size: 12pt, fill: GOLD))),
        ..board.rows.map(ranked).flatten().map(table.cell.with(breakable: false)),
      )))
    }
  })
}

#let honoured(honour) = {
  show: breaking.with(WIDTH / 2 - 10mm)
  block(below: 3.5mm, image("honour-" + honour.key + ".svg", width: 11mm))
  block(below: 2.5mm, caps(honour.name, size: 12.5pt, fill: GOLD))
  block(below: 5mm, aside(emph(honour.rule)))
  for holder in honour.holders {
    block(above: 3.5mm, below: 2.8mm, headline(if honour.holders.len() > 1 { 12.5pt } else { 19pt }, holder.name))
    block(text(10pt, holder.deed + if holder.game != "" { " · " + page-of(holder.game) }))
  }
  if honour.note != "" { block(above: 3mm, honour.note) }
}

#if data.honours != () {
  section(words.honours, {
    opening(words.span, words.honours, words.honours_lead)
    grid(
      columns: (1fr, 1fr),
      align: center,
      inset: (x: 5mm, y: 5.5mm),
      stroke: (x, y) => (left: if x > 0 { HAIRLINE }, top: if y > 0 { HAIRLINE }),
      ..data.honours.map(honour => grid.cell(breakable: false, honoured(honour))),
    )
  })
}
