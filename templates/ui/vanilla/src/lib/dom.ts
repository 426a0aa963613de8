/** The first match of `selector`, which must exist. */
export function find<Found extends Element = HTMLElement>(
  selector: string,
  within: ParentNode = document,
): Found {
  const element = within.querySelector<Found>(selector)
  if (!element) throw new Error(`Nothing matches ${selector}.`)
  return element
}

/** A copy of a `<template>`, with each text put into the element of that `data-text`. */
export function fromTemplate(selector: string, texts: Record<string, string>): DocumentFragment {
  const copy = document.importNode(find<HTMLTemplateElement>(selector).content, true)
  fill(texts, copy)
  return copy
}

export function fill(texts: Record<string, string>, within: ParentNode = document): void {
  for (const [name, text] of Object.entries(texts)) {
    const element = find(`[data-text="${name}"]`, within)
    // Writing the same text again would make a screen reader repeat it.
    if (element.textContent !== text) element.textContent = text
  }
}
