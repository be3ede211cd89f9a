// The page, in the manner of Transactions on Machine Learning Research.

#let article(title: none, author: none, abstract: none, notice: none, body) = {
  set document(title: title, author: author, date: none)  // without a date, the same run gives the same bytes
  set page(
    paper: "us-letter",
    margin: 1in,
    numbering: "1",
    header: [A replication of Guan, Zhou and Liang (COLT 2023) #v(-7pt) #line(length: 100%, stroke: 0.5pt)],
  )
  set text(font: "New Computer Modern", size: 10pt, lang: "en", region: "gb")
  set par(justify: true, leading: 0.52em, spacing: 0.95em)
  set heading(numbering: "1.1")
  show heading: set block(above: 1.3em, below: 0.85em)
  show heading.where(level: 1): set text(size: 12pt)
  show heading.where(level: 2): set text(size: 10pt)
  set math.frac(style: "horizontal")
  show math.equation.where(block: true): set math.frac(style: "vertical")
  show math.equation.where(block: false): box  // no line breaks within a formula
  show raw: set text(size: 8.5pt)
  set figure(placement: auto)
  show figure.caption: set text(size: 9pt)
  show figure.caption: set align(left)
  show figure.where(kind: table): set figure.caption(position: top)
  set bibliography(style: "harvard-cite-them-right", title: "References")
  show bibliography: set text(size: 9pt)
  show bibliography: set par(spacing: 0.7em, justify: false)

  par(justify: false, text(size: 17pt, weight: "bold", title))
  strong(author)
  if notice != none { block(stroke: 0.8pt, inset: 8pt, width: 100%, notice) }
  align(center, text(size: 12pt, weight: "bold")[Abstract])
  pad(x: 0.5in, abstract)
  body
}

// A table with rules above it, under its header and below it.
#let ruled(columns, header, ..cells) = {
  set text(size: 8.5pt, hyphenate: false)
  set par(justify: false)
  let rule = table.hline(stroke: 0.7pt)
  table(
    columns: columns, align: left, stroke: none, inset: (x: 3.5pt, y: 3.2pt),
    rule, table.header(..header.map(strong)), table.hline(stroke: 0.4pt), ..cells, rule,
  )
}

#let plot(name, caption) = figure(image(name + ".svg", width: 100%), caption: caption)

// A citation that is part of the sentence.
#let by(key) = cite(key, form: "prose")
