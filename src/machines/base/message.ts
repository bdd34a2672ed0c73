// Text for people, kept as a code and its values so that the page can show it in their language.
import * as z from 'zod'

const verbatimSchema = z.string().brand<'verbatim'>()
/** Text that has no translation: a command's output, a model's words, or what version 0.1.0 stored. */
export type Verbatim = z.infer<typeof verbatimSchema>

export interface CodedMessage {
  /** As in gettext, the English template is the code, such as "Run {0} is {1}.". */
  code: string
  values: Message[]
  /** In English it is cut to one line of this many characters. */
  lineChars?: number
}

/** A string literal is not one, so the compiler finds any text that could not be translated. */
export type Message = CodedMessage | Verbatim

export const messageSchema: z.ZodType<Message> = z.lazy(() =>
  z.union([
    verbatimSchema,
    z.object({ code: z.string(), values: z.array(messageSchema), lineChars: z.number().optional() }),
  ]),
)

export function verbatim(text: string): Verbatim {
  return text as Verbatim
}

export const noMessage = verbatim('')

/** Each use needs an entry in src/ui/messages/chinese/. */
export function msg(parts: TemplateStringsArray, ...values: (Message | string | number)[]): CodedMessage {
  return {
    code: parts.reduce((code, part, index) => `${code}{${index - 1}}${part}`),
    values: values.map((value) => (typeof value === 'object' ? value : verbatim(String(value)))),
  }
}

/** Leaves out the parts that are absent or empty. */
export function joined(parts: (Message | '' | false | null | undefined)[], separator = ' '): Message {
  const values = parts.filter((part): part is Message => Boolean(part))
  if (values.every((value) => typeof value === 'string')) return verbatim(values.join(separator))
  const [only, second] = values
  if (only !== undefined && second === undefined) return only
  return { code: values.map((_, index) => `{${index}}`).join(separator), values }
}

export function english(message: Message): string {
  if (typeof message === 'string') return message
  const { code, values, lineChars } = message
  const text = code.replaceAll(/\{(\d+)\}/g, (_, index: string) =>
    english(values[Number(index)] ?? noMessage),
  )
  if (lineChars === undefined) return text
  const line = text.replaceAll(/\s+/g, ' ').trim()
  return line.length <= lineChars ? line : `${line.slice(0, lineChars - 1).toWellFormed()}…`
}

export function mapVerbatim(message: Message, change: (text: string) => string): Message {
  if (typeof message === 'string') return verbatim(change(message))
  return { ...message, values: message.values.map((value) => mapVerbatim(value, change)) }
}

export type InEnglish<Data> = Data extends Message
  ? string
  : Data extends object
    ? { [Key in keyof Data]: InEnglish<Data[Key]> }
    : Data

/** Plain data, with each message in it as English text. Scripts and models are given this. */
export function inEnglish<Data>(data: Data): InEnglish<Data> {
  return withEnglish(data) as InEnglish<Data>
}

function withEnglish(data: unknown): unknown {
  if (Array.isArray(data)) return data.map(withEnglish)
  if (typeof data !== 'object' || data === null) return data
  if ('code' in data && 'values' in data && Array.isArray(data.values)) return english(data as CodedMessage)
  return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, withEnglish(value)]))
}
