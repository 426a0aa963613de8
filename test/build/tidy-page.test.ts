import { expect, test } from 'vitest'
import { tidyPage } from '../../src/build/tidy-page.js'

function tidied(html, css = '') {
  const output = {
    html: { type: 'asset', fileName: 'index.html', source: html },
    css: { type: 'asset', fileName: 'style.css', source: css },
  }
  tidyPage().generateBundle.handler({}, output)
  return { html: output.html.source, css: output.css.source }
}

const LIST = '<ul>\r\n  <li>a\n  b</li> <li></li>\n\n</ul>'

test('indentation between tags goes, and text and scripts stay', () => {
  const script = '<script>show(`<i>\n  <b>`)</script>'
  expect(tidied(LIST + script, 'p{white-space:pre-line}\n/*$vite$:1*/')).toEqual({
    html: `<ul>\n<li>a\n  b</li> <li></li>\n</ul>${script}`,
    css: 'p{white-space:pre-line}',
  })
})

test('only the link to the built sheet loses its attributes, which inlining would keep', () => {
  const link = (href) => `<link rel="stylesheet" crossorigin href="${href}">`
  const outside = link('https://fonts.example.com/a.css')
  expect(tidied(outside + link('./style.css')).html).toBe(`${outside}<link href="./style.css">`)
})

test.each([
  [`<pre>${LIST}</pre>`, ''],
  [LIST, 'ul{white-space:pre-wrap}'],
  [LIST, 'p{white-space:pre-line}ul{white-space:break-spaces}'],
])('indentation that may be on show stays: %j %j', (html, css) => {
  expect(tidied(html, css).html).toBe(html)
})

test('a lowered light-dark() gets its switch, unless the sheet has one', () => {
  const use = 'p{color:var(--lightningcss-light,#000)var(--lightningcss-dark,#fff)}'
  const { css } = tidied('', use)
  expect(css).toContain(
    ':root[data-theme=dark]{--lightningcss-light: ;--lightningcss-dark:initial}',
  )
  expect(tidied('', css).css).toBe(css)
})
