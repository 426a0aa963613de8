import { expect, test } from 'vitest'
import { placeFinder } from '../../src/testing/run/thrown.js'

test('each failure gets the place of its own throw, by its whole text and its turn', async () => {
  const placeOf = placeFinder(async () => [
    { text: 'Order not found', place: 'a.ts:1:1' },
    { text: 'Order not found', place: 'b.ts:2:2' },
  ])
  const texts = ['not found', '', 'Order not found', 'Order not found', 'Order not found']
  const places = []
  for (const text of texts) places.push(await placeOf(text))
  expect(places).toEqual([undefined, undefined, 'a.ts:1:1', 'b.ts:2:2', undefined])
})

test('a server that has gone gives no place', async () => {
  expect(await placeFinder(() => Promise.reject(new Error('refused')))('No')).toBeUndefined()
})
