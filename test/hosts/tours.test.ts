import { expect, test } from 'vitest'
import { TEMPLATES } from '../../src/create/choices.js'
import { TOURS } from './tours.js'

test('every template has a tour for the real hosts', () => {
  expect(Object.keys(TOURS).sort()).toEqual(Object.keys(TEMPLATES).sort())
})
