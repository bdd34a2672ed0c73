import type { ReactElement } from 'react'
import type { Message } from '../../host/web/contract.ts'
import type { Run } from '../page/run.ts'
import type { StartProps } from '../start/use-start-form.ts'

/** How the page shows one kind of run. */
export interface WorkflowViews<Own extends Run> {
  /** A function, because the language can change. */
  words(): {
    /** Beside a run's id. */
    kind: string
    /** On the card of a tool call. */
    title: string
    /** On the button that opens the form. */
    newRun: string
    /** On the page that shows while there are no runs. */
    welcome: { title: string; text: string; action: string }
  }
  /** The model's tool, whose calls get a card in the chat. */
  toolName: string
  /** What the report can be downloaded as, besides Markdown. */
  dataFormats: ('tsv' | 'json')[]
  /** Words the outcome in the list of runs. By default, it is shown as the server gives it. */
  outcome?(outcome: string): string
  /** A sentence to follow the reason that the run ended for. */
  conclusion?(run: Own): Message | null | undefined

  Form(this: void, props: StartProps): ReactElement
  Overview(this: void, props: { run: Own }): ReactElement
  Changes(this: void, props: { run: Own }): ReactElement
  /** Buttons beside Pause and Cancel. */
  Actions?(this: void, props: { run: Own }): ReactElement
}
