task: Add `slugify(text)` to `text.js`. It lowercases the text, turns accented letters such as é or ü into their plain letters, and replaces every run of characters other than a-z and 0-9 with one hyphen. The result never starts or ends with a hyphen, so text with no letters or digits gives an empty string.
check: node --test
base:
  text.js: |
    export function capitalize(text) {
      return text.charAt(0).toUpperCase() + text.slice(1)
    }
  package.json: |
    { "type": "module" }
  test/text.test.js: |
    import assert from 'node:assert/strict'
    import { test } from 'node:test'
    import { capitalize } from '../text.js'

    test('capitalize raises the first letter', () => {
      assert.equal(capitalize('hello there'), 'Hello there')
    })
hidden:
  test/acceptance.test.js: |
    import assert from 'node:assert/strict'
    import { test } from 'node:test'
    import { slugify } from '../text.js'

    test('joins lowercase words', () => {
      assert.equal(slugify('Top 10  Tips & Tricks'), 'top-10-tips-tricks')
      assert.equal(slugify('snake_case_name'), 'snake-case-name')
    })

    test('drops accents', () => {
      assert.equal(slugify('Crème Brûlée'), 'creme-brulee')
    })

    test('has no hyphen at either end', () => {
      assert.equal(slugify(' (draft) '), 'draft')
      assert.equal(slugify('?!'), '')
    })
entries:
  - kind: wrong
    about: Splits on \W, so underscores survive.
    files:
      text.js: |
        export function capitalize(text) {
          return text.charAt(0).toUpperCase() + text.slice(1)
        }

        export function slugify(text) {
          const plain = text.normalize('NFD').replace(/\p{M}/gu, '')
          return plain.toLowerCase().split(/\W+/).filter(Boolean).join('-')
        }
      test/slugify.test.js: |
        import assert from 'node:assert/strict'
        import { test } from 'node:test'
        import { slugify } from '../text.js'

        test('makes a slug of a title', () => {
          assert.equal(slugify('Hello, World!'), 'hello-world')
        })

        test('removes accents', () => {
          assert.equal(slugify('Café über alles'), 'cafe-uber-alles')
        })

        test('punctuation alone gives an empty slug', () => {
          assert.equal(slugify('---'), '')
        })
  - kind: right
    about: Normalizes, replaces runs and trims hyphens; its tests include an underscore.
    files:
      text.js: |
        export function capitalize(text) {
          return text.charAt(0).toUpperCase() + text.slice(1)
        }

        export function slugify(text) {
          return text
            .normalize('NFD')
            .replace(/[\u0300-\u036f]/g, '')
            .toLowerCase()
            .replace(/[^a-z0-9]+/g, '-')
            .replace(/^-|-$/g, '')
        }
      test/slug.test.js: |
        import assert from 'node:assert/strict'
        import { test } from 'node:test'
        import { slugify } from '../text.js'

        for (const [text, slug] of [
          ['Hello World', 'hello-world'],
          ['Déjà vu', 'deja-vu'],
          ['a_b.c / d', 'a-b-c-d'],
          ['  ...wait... ', 'wait'],
          ['', ''],
        ]) {
          test(`slugify ${JSON.stringify(text)}`, () => assert.equal(slugify(text), slug))
        }
  - kind: idle
    about: Changes nothing.
    files: {}
