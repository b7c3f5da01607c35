// Some games of the season, in their order.
#import "style.typ": *
#import "tale.typ": parts, together
#show: book

#if data.brief {
  section(data.words.title, for tale in data.games {
    block(below: 14mm, together({
      opening(tale.kicker, tale.title, tale.lead, size: 18pt)
      parts(tale, heading-size: 12pt)
    }))
  })
} else {
  for tale in data.games {
    section(tale.title, {
      align(center, block(below: 7mm, if tale.art == none { triangle(18mm) } else { picture(tale.art, 114mm) }))
      opening(tale.kicker, tale.title, tale.lead)
      parts(tale)
    })
  }
}
