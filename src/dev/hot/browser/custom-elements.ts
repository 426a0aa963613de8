const CALLBACKS = [
  'connectedCallback',
  'disconnectedCallback',
  'adoptedCallback',
  'attributeChangedCallback',
  'formAssociatedCallback',
  'formDisabledCallback',
  'formResetCallback',
  'formStateRestoreCallback',
]

/**
 * A browser takes each custom element's name once. So it is given an empty subclass, whose parent
 * is swapped when a reload or an update defines the name again. Returns what a reload must call.
 */
export function allowRedefinition(): () => void {
  const define = customElements.define.bind(customElements)
  const lookUp = customElements.get.bind(customElements)
  const shellByName = new Map<string, CustomElementConstructor>()
  const shellByClass = new WeakMap<object, CustomElementConstructor>()
  const current = new Map<string, CustomElementConstructor>()

  let upgrading: HTMLElement | undefined

  /** Does what the browser did at the first definition, for an element that was waiting. */
  function upgrade(
    element: HTMLElement,
    Class: CustomElementConstructor,
    observed: string[],
  ): void {
    upgrading = element
    new Class()
    for (const { name, value } of [...element.attributes]) {
      if (observed.includes(name)) call(element, 'attributeChangedCallback', [name, null, value])
    }
    call(element, 'connectedCallback', [])
  }

  customElements.get = (name) => (shellByName.has(name) ? current.get(name) : lookUp(name))
  customElements.define = (name, Class, options) => {
    const known = shellByName.get(name)
    const wasWaiting = !current.has(name)
    const Shell = known ?? makeShell(Class)
    inherit(Shell, Class)
    shellByName.set(name, Shell)
    shellByClass.set(Class, Shell)
    current.set(name, Class)
    if (!known) return define(name, Shell, options)
    const observed = [...(Reflect.get(Class, 'observedAttributes') ?? [])]
    if (!wasWaiting) return
    for (const element of document.querySelectorAll<HTMLElement>(name))
      upgrade(element, Class, observed)
  }

  window.HTMLElement = new Proxy(HTMLElement, {
    construct(Native, args, Class) {
      // `new MyElement()` has to look to the browser like the class that it was given.
      const element = upgrading ?? Reflect.construct(Native, args, shellByClass.get(Class) ?? Class)
      upgrading = undefined
      return element
    },
  })

  return () => {
    current.clear()
    for (const Shell of shellByName.values()) inherit(Shell, HTMLElement)
  }
}

function inherit(Shell: CustomElementConstructor, Class: CustomElementConstructor): void {
  Object.setPrototypeOf(Shell, Class)
  Object.setPrototypeOf(Shell.prototype, Class.prototype)
}

function call(element: HTMLElement, callback: string, args: unknown[]): void {
  Reflect.get(element, callback).apply(element, args)
}

function makeShell(Class: CustomElementConstructor): CustomElementConstructor {
  const Shell = class extends Class {}
  for (const name of CALLBACKS) {
    // The browser keeps the callbacks that it finds at the first definition.
    Reflect.set(Shell.prototype, name, function (this: HTMLElement, ...args: unknown[]) {
      Object.getPrototypeOf(Shell.prototype)[name]?.apply(this, args)
    })
  }
  return Shell
}
