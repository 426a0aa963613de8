import fc from 'fast-check'
import { expect, test } from 'vitest'
import { admit } from '../../src/dev/endpoint/guard.js'

const allowed = ['app.example.com', '.tunnel.example']
const local = 'localhost:3001'

test.for([
  [{ host: local }, 'loopback'],
  [{ host: '127.0.0.1:3001', origin: 'http://localhost:8080' }, 'loopback'],
  [{ host: '[::1]:3001' }, 'loopback'],
  [{ host: 'APP.example.com' }, 'tunnel'],
  [{ host: 'quick-fox.tunnel.example' }, 'tunnel'],
  [{ host: local, origin: 'https://app.example.com' }, 'tunnel'],
  [{ host: local, 'x-forwarded-host': 'app.example.com' }, 'tunnel'],
  [{ host: local, 'x-forwarded-for': '203.0.113.7' }, 'tunnel'],
  [{ host: 'app.example.com', 'x-forwarded-host': 'localhost' }, 'tunnel'],
  [{}, 'refused'],
  [{ host: 'other.example.com' }, 'refused'],
  [{ host: 'not-tunnel.example' }, 'refused'],
  [{ host: 'localhost.example.com' }, 'refused'],
  [{ host: local, origin: 'https://other.example.com' }, 'refused'],
  [{ host: local, origin: 'null' }, 'refused'],
  [{ host: local, 'x-forwarded-host': 'app.example.com, other.example.com' }, 'refused'],
])('%j is %s', ([headers, via]) => {
  expect(admit(headers, allowed).via).toBe(via)
})

test('with no allowed host, nothing foreign or proxied gets in', () => {
  const foreign = fc
    .domain()
    .chain((name) =>
      fc.constantFrom(
        { host: name },
        { host: local, origin: `https://${name}` },
        { host: local, 'x-forwarded-host': name },
        { host: local, forwarded: `host=${name}` },
      ),
    )
  fc.assert(
    fc.property(foreign, (headers) => admit(headers, []).via === 'refused'),
    { seed: 1 },
  )
})
