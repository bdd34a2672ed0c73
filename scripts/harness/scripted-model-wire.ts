// A chat-completions request, as dsh sends it.
type ContentPart = { type: 'text'; text: string } | { type: 'image_url'; image_url: { url: string } }

export interface WireMessage {
  role: string
  content: string | ContentPart[] | null
  reasoning_content?: string | null
  tool_calls?: { id: string }[]
  tool_call_id?: string
}

export interface WireRequest {
  model: string
  messages: WireMessage[]
  tools?: { function: { name: string } }[]
  max_tokens?: number
  thinking?: { type: 'enabled' | 'disabled' }
  reasoning_effort?: string
}

const charsPerToken = 4
/** A guess. What matters is that an image does not count by the length of its data. */
const tokensPerImage = 400

function partsOf({ content }: WireMessage): ContentPart[] {
  return Array.isArray(content) ? content : [{ type: 'text', text: content ?? '' }]
}

export function textOf(message: WireMessage): string {
  return partsOf(message)
    .map((part) => (part.type === 'text' ? part.text : ''))
    .join('')
}

export function imagesIn({ messages }: WireRequest): number {
  return messages.flatMap(partsOf).filter(({ type }) => type === 'image_url').length
}

/** An estimate of the prompt's size. */
export function tokensIn(body: WireRequest): number {
  const text = JSON.stringify(body, (key, value: unknown) => (key === 'image_url' ? undefined : value))
  return Math.ceil(text.length / charsPerToken) + imagesIn(body) * tokensPerImage
}

/** DeepSeek thinks unless it is told not to. */
export const isThinking = ({ thinking }: WireRequest): boolean => thinking?.type !== 'disabled'
