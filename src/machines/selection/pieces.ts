import type { Instruction, Step, ToolCall } from '../session/step.ts'
import { splitText } from './split.ts'
import { clipped } from './text.ts'

export interface Piece {
  /** `<stepId>.<n>`, with n from 1. */
  id: string
  stepId: number
  /** A short label, such as `read src/a.ts` or `$ pytest -x`. */
  source: string
  text: string
}

export type Role = 'user' | 'instruction' | 'prose' | 'note' | 'input' | 'removed' | 'written' | 'output'

export interface PlacedPiece {
  piece: Piece
  /** Its position among its step's pieces. */
  place: number
  role: Role
  /** The size of the text that it was cut from. */
  wholeChars: number
}

interface Part {
  role: Role
  source: string
  text: string
}

/** All of a step's text, in order, in pieces of whole lines. */
export function piecesOf(step: Step): Piece[] {
  return placedPiecesOf(step).map(({ piece }) => piece)
}

export function placedPiecesOf(step: Step): PlacedPiece[] {
  return partsOf(step)
    .filter(({ text }) => text !== '')
    .flatMap((part) => splitText(part.text).map((text) => ({ part, text })))
    .map(({ part, text }, place) => ({
      piece: { id: `${step.id}.${place + 1}`, stepId: step.id, source: part.source, text },
      place,
      role: part.role,
      wholeChars: part.text.length,
    }))
}

function partsOf(step: Step): Part[] {
  if (step.kind === 'user') return [{ role: 'user', source: 'user', text: step.text }]
  if (step.kind === 'instruction')
    return [{ role: 'instruction', source: instructionLabel(step), text: step.text }]
  if (step.kind === 'note') return [{ role: 'note', source: 'note', text: step.text }]
  const prose: Part = { role: 'prose', source: 'agent', text: step.text }
  if (step.kind === 'reply') return [prose]
  const source = `${labelOf(step.call)}${step.isError ? ' (failed)' : ''}`
  return [prose, ...inputsOf(step.call, source), { role: 'output', source, text: step.output }]
}

function inputsOf(call: ToolCall, source: string): Part[] {
  switch (call.tool) {
    case 'bash':
      return [{ role: 'input', source: 'command', text: call.command }]
    case 'read':
      return []
    case 'edit':
      return [
        { role: 'removed', source: `${source}, old text`, text: call.old },
        { role: 'written', source: `${source}, new text`, text: call.new },
      ]
    case 'write':
      return [{ role: 'written', source: `${source}, content`, text: call.content }]
    case 'patch':
      return [{ role: 'written', source, text: call.patch }]
    case 'search':
      return [{ role: 'input', source: 'search query', text: call.query }]
    case 'other':
      return [{ role: 'input', source: `${source}, arguments`, text: call.raw }]
  }
}

export const labelChars = 100

export function labelOf(call: ToolCall): string {
  if (call.tool === 'bash') return `$ ${clipped(call.command, labelChars)}`
  if (call.tool === 'other') return clipped(call.name, labelChars)
  if (call.tool === 'patch') return `patch ${clipped(call.paths.join(', '), labelChars)}`
  if (call.tool !== 'search') return `${call.tool} ${shortPath(call.path)}`
  return `search ${clipped(call.query, labelChars / 2)}${call.path ? ` in ${shortPath(call.path)}` : ''}`
}

export function instructionLabel({ subject, name }: Instruction): string {
  return {
    todos: 'your todo list',
    defects: 'open defects from a review',
    plan: 'the plan that the user approved',
    file: `instructions from ${shortPath(name)}`,
    skill: `the skill ${clipped(name, labelChars)}`,
  }[subject]
}

/** Truncates from the start, since the end of a path is its most useful part. */
export function shortPath(path: string): string {
  return path.length <= labelChars ? path : `…${path.slice(1 - labelChars).toWellFormed()}`
}
