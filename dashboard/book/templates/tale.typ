// A story, as dashboard/stories/tale.py describes it. `lang` is the language in which its game was played.
#import "style.typ": *

#let marked(spans) = for (words, mark) in spans {
  if mark == "missed" { underline(stroke: 0.8pt + TONES.bad, offset: 2pt, evade: false, words) }
  else if mark == "wrong" { strike(stroke: 0.6pt + TONES.bad, text(TONES.bad, words)) }
  else { words }
}

#let lines(all, lang) = for line in all {
  for (at, spans) in line.paragraphs.enumerate() {
    let words = marked(spans)
    par({
      if at == 0 and line.label != "" { caps(line.label) + h(0.6em) }
      if line.voice == "prose" { text(lang: lang, words) }
      else if line.voice == "card" { text(lang: lang, emph(words)) }
      else if line.voice == "aside" { aside(words) }
      else { words }
    })
  }
}

#let passage-heading(passage) = if passage.heading != () or passage.mark != "" {
  block(sticky: true, below: 0.8em, headline(14pt, {
    if passage.mark != "" { text(11.5pt, TONES.at(passage.tone), passage.mark) + h(0.7em) }
    marked(passage.heading)
  }))
}

#let SHORT = 75mm

// Keeps a short passage on one page, and lets a long one run over.
#let together(body) = layout(room => {
  block(width: 100%, breakable: measure(body, width: room.width).height > SHORT, body)
})

#let scenes(part, lang) = {
  let art = if part.passages.all(passage => passage.art == ()) { 0mm }
    else if part.passages.len() == 1 and part.passages.first().art.len() == 1 { 34mm } else { 22mm }
  show: pad.with(x: if art == 0mm { 14mm } else { 0mm })
  for passage in part.passages {
    let recalled = if passage.beside != () {
      set text(10pt)
      set par(justify: false, spacing: 0.75em)
      text(TONES.at(passage.tone), lines(passage.beside.slice(0, 1), lang))
      lines(passage.beside.slice(1), lang)
    }
    if passage.mark == "" and passage.art + passage.heading + passage.lines == () {
      align(center, recalled)  // Nothing was told, so it has nothing to stand beside.
      continue
    }
    block(spacing: 5.5mm, together(grid(
      columns: (art, if art > 0mm { 5mm } else { 0mm }, 1fr) + if recalled != none { (5mm, 46mm) },
      stack(spacing: 1mm, ..passage.art.map(name => picture(name, art))),
      none,
      passage-heading(passage) + lines(passage.lines, lang),
      ..if recalled != none {
        (none, grid.cell(stroke: (left: 0.6pt + TONES.at(passage.tone)), inset: (left: 3mm, y: 1mm), recalled))
      },
    )))
  }
}

// With no card to show, a Time needs no line of its own. That often keeps the ending on the same page.
#let timeline(part, lang) = if part.passages.any(passage => passage.art != () or passage.heading != ()) {
  scenes(part, lang)
} else {
  for passage in part.passages {
    set par(spacing: 0.65em)
    block(spacing: 3.5mm, together(pad(x: 14mm, grid(
      columns: (14mm, 1fr), text(TONES.at(passage.tone), passage.mark), lines(passage.lines, lang),
    ))))
  }
}

#let cast(part, lang) = {
  set par(justify: false, spacing: 0.6em, leading: 0.5em)
  set text(9.5pt)
  let each = calc.min(34mm, WIDTH / part.passages.len())
  show: breaking.with(each - 2mm)
  align(center, block(breakable: false, grid(
    columns: (each,) * part.passages.len(),
    inset: (x: 1mm),
    ..part.passages.map(passage => {
      for name in passage.art { block(below: 2.5mm, picture(name, 16mm)) }
      block(below: 2mm, headline(12pt, marked(passage.heading)))
      text(if passage.tone == "bad" { TONES.bad } else { FAINT }, lines(passage.lines, lang))
    }),
  )))
}

#let numbers(part, lang) = for passage in part.passages {
  set par(justify: false)
  align(center, block(breakable: false, inset: (x: 8mm, y: 4mm), stroke: (y: HAIRLINE), {
    block(below: 3mm, headline(16pt, marked(passage.heading)))
    lines(passage.lines, lang)
  }))
}

#let running-text(part, lang) = for passage in part.passages {
  if part.heading == "" { align(center, lines(passage.lines, lang)) } else { pad(x: 16mm, lines(passage.lines, lang)) }
}

#let LAYOUTS = (cast: cast, scenes: scenes, timeline: timeline, text: running-text, numbers: numbers)

#let parts(tale, heading-size: 17pt) = for (at, part) in tale.parts.enumerate() {
  if part.heading != "" {
    align(center, block(above: 8mm, below: 5mm, sticky: true, breakable: false, {
      if part.art != none { block(below: 4mm, picture(part.art, 66mm)) }
      headline(heading-size, part.heading)
      if part.legend != () {
        block(above: 3mm, part.legend.map(spans => aside(marked(spans))).join(h(2em)))
      }
    }))
  }
  let body = LAYOUTS.at(part.layout)(part, tale.lang)
  context {
    // The result is not left alone on a page, if what comes before it is short enough to go with it.
    let sticky = at == tale.parts.len() - 2 and measure(body, width: WIDTH).height < SHORT
    block(width: 100%, spacing: 6mm, sticky: sticky, body)
  }
}
