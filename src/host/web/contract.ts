// All that the page knows of the server. It may import only types.
import type { Problem } from '../../actors/base/problems.ts'
import type { Message } from '../../machines/base/message.ts'
import type { Handlers } from './dispatch.ts'
import type { Handler } from './handler.ts'
import type { Reply } from './serve.ts'

export type Method = keyof Handlers
export type Input<M extends Method> = Handlers[M] extends Handler<infer In, unknown> ? In : never
export type Output<M extends Method> = Awaited<ReturnType<Handlers[M]['answer']>>
export type { Message, Problem, Reply }
