import { describe, expect, test } from 'vitest'
import { casesIn, plain, project, UNKNOWN, valueIn } from './support.js'

describe('in one file', () => {
  test.each([
    ['a constant under a cast', `const A = { b: 'x' } as const; probe(A.b!)`, 'x'],
    ['a template', 'const n = "a"; probe(`ui://${n}/${1 + 1}`)', 'ui://a/2'],
    [
      'a template with a hole',
      'probe(`ui://${process.env.N}.html`)',
      { text: ['ui://', UNKNOWN, '.html'] },
    ],
    ['spreads', `const a = { x: 1, y: 1 }; probe({ ...a, y: 2 })`, { x: 1, y: 2 }],
    [
      'an unknown spread',
      `probe({ x: 1, ...other(), y: 2 })`,
      { x: { either: [1, UNKNOWN] }, y: 2, '…': true },
    ],
    ['a conditional spread', `probe({ ...(flag && { x: 1 }) })`, { x: { either: [undefined, 1] } }],
    [
      'destructuring',
      `const { a: [b], c = 3, ...r } = { a: [1], d: 4 }; probe([b, c, r])`,
      [1, 3, { d: 4 }],
    ],
    ['an enum', `enum U { A = 'ui://a' }; probe(U.A)`, 'ui://a'],
    [
      'a helper',
      `function f(n, v = 2) { if (!n) return 'none'; return n + v }; probe(f('a'))`,
      'a2',
    ],
    [
      'a switch',
      `function f(k) { switch (k) { case 1: case 2: return 'low'; default: return 'high' } }; probe([f(1), f(3)])`,
      ['low', 'high'],
    ],
    ['a closure', `const f = (a) => (b) => a + b; probe(f('x')('y'))`, 'xy'],
    [
      'a shadowed name',
      `const a = 1; function f() { const a = 2; return a }; probe([a, f()])`,
      [1, 2],
    ],
    ['a fallback', `probe(process.env.A ?? 'b')`, { either: [UNKNOWN, 'b'] }],
    [
      'list methods',
      `probe([1, 2, 3].filter((n) => n > 1).map((n) => 'v' + n).join('-'))`,
      'v2-v3',
    ],
    ['string methods', `probe('Show_Chart'.toLowerCase().replace(/_/g, '-'))`, 'show-chart'],
    ['a URL', `probe(new URL('https://a.example/x').origin)`, 'https://a.example'],
    ['a reassignment', `let a = 1; a = 2; probe(a); a = 3`, 2],
    [
      'a write in another function',
      `let a = 1; function f() { a = 2 }; probe(a)`,
      { either: [1, 2] },
    ],
    ['appended text', `let a = 'x'; a += 'y'; probe(a)`, 'xy'],
    [
      'a property set afterwards',
      `const t = {}; t._meta = { a: 1 }; t._meta.b = 2; probe(t)`,
      { _meta: { a: 1, b: 2 } },
    ],
    [
      'a property that a helper sets',
      `const t = {}; function tag(x) { x.a = 1 }; tag(t); probe(t.a)`,
      { either: [undefined, 1] },
    ],
    ['Object.assign', `const t = { a: 1 }; Object.assign(t, { b: 2 }); probe(t)`, { a: 1, b: 2 }],
    [
      'pushes in a loop',
      `const l = []; for (const n of ['a', 'b']) l.push({ n }); probe(l)`,
      [{ n: 'a' }, { n: 'b' }],
    ],
    [
      'a registry',
      `const l = []; function add(n) { l.push(n) }; add('a'); add('b'); probe(l)`,
      ['a', 'b'],
    ],
    [
      'a map',
      `const m = new Map([['a', 1]]); m.set('b', 2); probe([m.get('a'), m.get('b'), m.get('c')])`,
      [1, 2, undefined],
    ],
    [
      'a class',
      `class A { constructor(private n) { this.m = n + 'm' } get u() { return this.m + this.k() } k() { return 'a' } }
      class B extends A { constructor() { super('n') } k() { return 'b' } }; probe(new B().u)`,
      'nmb',
    ],
    [
      'a static field',
      `class A { static u = 'x'; static f() { return this.u } }; probe(A.f())`,
      'x',
    ],
    ['a circle', `const a = b; const b = a; probe(a)`, UNKNOWN],
    ['endless recursion', `const f = (n) => f(n) + f(n); probe(f(1))`, UNKNOWN],
    [
      'a pattern that would backtrack for ever',
      `probe('${'a'.repeat(60)}!'.replace(/(a+)+$/, ''))`,
      UNKNOWN,
    ],
  ])('follows %s', (_, source, expected) => {
    expect(valueIn(source)).toEqual(expected)
  })

  test('gives up on text that doubles forty times', () => {
    const steps = Array.from({ length: 40 }, (_, n) => `const t${n + 1} = t${n} + t${n}`)
    expect(valueIn(`const t0 = 'ab'; ${steps.join(';')}; probe(t40)`)).toEqual(UNKNOWN)
  })

  test('knows two uses of one unknown binding to be equal', () => {
    const { code, probes } = project(`const a = f(); const b = f(); probe(a, a, b)`)
    const [first, second, third] = probes[0].arguments.map((node) => code.valueOf(node).id)
    expect(first).toBe(second)
    expect(first).not.toBe(third)
  })

  test('says where a value is written', () => {
    const { code, probe } = project({
      'a.ts': `export const A = 'é'`,
      'b.ts': `import { A } from './a'\nprobe(A)`,
    })
    expect(code.valueOf(probe).at).toEqual({
      file: 'a.ts',
      line: 1,
      column: 18,
      start: 17,
      end: 20,
    })
  })
})

describe('across files', () => {
  test.each([
    [
      're-exports',
      {
        'a.ts': `export const A = 1`,
        'b/index.ts': `export * from '../a.js'`,
        'c.ts': `export { A as B } from './b'`,
        'main.ts': `import * as c from './c'; probe(c.B)`,
      },
    ],
    [
      'a default export',
      {
        'a.ts': `export default function () { return 1 }`,
        'main.ts': `import f from './a'; probe(f())`,
      },
    ],
    [
      'CommonJS',
      {
        'a.cjs': `exports.a = 1`,
        'b.js': `module.exports = { ...require('./a.cjs') }`,
        'main.js': `const { a } = require('./b'); probe(a)`,
      },
    ],
    [
      'a dynamic import',
      { 'a.ts': `export const A = 1`, 'main.ts': `const { A } = await import('./a.js'); probe(A)` },
    ],
    ['JSON', { 'a.json': `{ "a": 1 }`, 'main.ts': `import data from './a.json'; probe(data.a)` }],
    [
      'tsconfig paths',
      {
        'tsconfig.json': `{ /* c */ "compilerOptions": { "paths": { "lib/*": ["./x/*"] } } }`,
        'x/a.ts': `export const A = 1`,
        'main.ts': `import { A } from 'lib/a'; probe(A)`,
      },
    ],
    [
      'the source beside a stale copy',
      {
        'a.js': `export const A = 0`,
        'a.ts': `export const A = 1`,
        'main.ts': `import { A } from './a.js'; probe(A)`,
      },
    ],
    [
      'a Vue component',
      {
        'a.vue': `<template><p>{{ a }}</p></template>\n<script setup lang="ts">const a: number = 1; probe(a)</script>`,
      },
    ],
    ['a Svelte component', { 'a.svelte': `<Child />\n<script>const a = 1; probe(a)</script>` }],
    [
      'JSX properties',
      {
        'a.tsx': `export const A = ({ n }) => probe(n)`,
        'main.tsx': `import { A } from './a'; export default () => <A n={1} />`,
      },
    ],
  ])('follows %s', (_, files) => {
    expect(valueIn(files)).toBe(1)
  })

  test('notes a file that does not parse, and takes its exports as unknown', () => {
    const { code, probe } = project({
      'a.ts': `\nexport const = 1`,
      'main.ts': `import { A } from './a'; probe(A)`,
    })
    expect(plain(code.valueOf(probe))).toBe(UNKNOWN)
    expect(code.unparsed).toMatchObject([{ at: { file: 'a.ts', line: 2 } }])
  })
})

describe('cases', () => {
  const expected = [
    ['a', 1],
    ['b', 2],
  ]

  test.each([
    ['the callers of a wrapper', `function f(n, v) { probe(n, v) }; f('a', 1); f('b', 2)`],
    ['a table', `for (const { n, v } of [{ n: 'a', v: 1 }, { n: 'b', v: 2 }]) probe(n, v)`],
    ['entries', `Object.entries({ a: 1, b: 2 }).forEach(([n, v]) => probe(n, v))`],
    ['keys', `const t = { a: 1, b: 2 }; for (const n in t) probe(n, t[n])`],
    [
      'a wrapper called in a loop',
      `const f = (r) => probe(r[0], r[1]); for (const r of [['a', 1], ['b', 2]]) f(r)`,
    ],
    [
      'a named callback',
      `function f(r) { probe(r.n, r.v) }; [{ n: 'a', v: 1 }, { n: 'b', v: 2 }].map(f)`,
    ],
    [
      'a guard',
      `for (const [n, v] of [['a', 1], ['x'], ['b', 2]]) { if (!v) continue; probe(n, v) }`,
    ],
    [
      'subclasses',
      `abstract class T { go(v) { probe(this.n, v) } }
      class A extends T { n = 'a'; start() { this.go(1) } }; class B extends T { n = 'b'; start() { this.go(2) } }
      new A().start(); new B().start()`,
    ],
    [
      'callers in other files',
      {
        'f.ts': `export function f(n, v) { probe(n, v) }`,
        'g.ts': `export { f as g } from './f'`,
        'a.ts': `import { f } from './f'; f('a', 1)`,
        'b.ts': `import { g } from './g'; g('b', 2)`,
        'c.ts': `const f = () => {}; f('c', 3)`,
      },
    ],
  ])('keeps apart %s', (_, source) => {
    expect(casesIn(source)).toEqual(expected)
  })

  test('adds an unknown case for a table that may have more rows', () => {
    expect(casesIn(`for (const n of ['a', ...more()]) probe(n)`)).toContainEqual([UNKNOWN])
  })
})
