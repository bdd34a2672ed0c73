// The one way to hold a form: its values are a draft, and the server says what is wrong with them.
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { useEffect, useState } from 'react'
import { useForm, useWatch, type DefaultValues, type FieldValues, type UseFormReturn } from 'react-hook-form'
import type { Problem } from '../../host/web/contract.ts'
import { useAction, type Action } from '../server/actions.ts'
import { Refusal } from '../server/api.ts'
import { queryClient, refresh } from '../server/queries.ts'
import { setDraft, useDrafts, type Draft } from './drafts.ts'

interface FormOptions<Values, Result> {
  draftKey: string
  /** Each is named as the argument that it gives, so that a problem finds its field. */
  defaults: Values
  /** Asks the server as the person types, and again before `submit`. */
  check?: (values: Values, signal?: AbortSignal) => Promise<Problem[]>
  submit: (values: Values) => Promise<Result>
  /** What a refusal may depend on, besides the values. It is cleared when this changes. */
  surroundings?: unknown
  /** Something outside the form forbids sending it for now. */
  isHeld?: boolean
  /** Called once the draft is cleared. */
  onDone?: (result: Result) => void
}

export interface CheckedForm<Values extends FieldValues = FieldValues> {
  fields: UseFormReturn<Values>
  values: Values
  problems: Problem[]
  hasDraft: boolean
  clearDraft: () => void
  /** A submit has been tried, so empty fields show their problems too. */
  wasTried: boolean
  /** Whether the person goes on in spite of the present warnings. */
  acceptsWarnings: boolean
  setAcceptsWarnings: (accepts: boolean) => void
  /** Does `work` if the values have no problem. By default, that is to submit them. */
  send: (work?: (values: Values) => Promise<void>) => void
  action: Action
}

const typingPauseMs = 200
/** A problem may lie outside the form, as a missing folder does, and go away by itself. */
const recheckMs = 3000

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b)
const warningsIn = (problems: Problem[]): Problem[] => problems.filter(({ isWarning }) => isWarning)

export function useCheckedForm<Values extends FieldValues, Result>(
  options: FormOptions<Values, Result>,
): CheckedForm<Values> {
  const { draftKey, defaults, check, submit, surroundings = null, isHeld, onDone } = options
  const { fields, draft } = useDraftFields(draftKey, defaults)
  const values = useWatch({ control: fields.control }) as Values
  const checked = useProblems(draftKey, values, check)
  const [wasTried, setTried] = useState(false)
  const [accepted, setAccepted] = useState<Problem[]>([])
  const action = useAction([values, surroundings])
  const problems = draft?.refused ?? checked
  useEffect(() => {
    if (draft?.refused && !isSame(draft.surroundings, surroundings))
      setDraft(draftKey, { values: draft.values })
  })

  async function submitAndClear(sent: Values): Promise<void> {
    const result = await submit(sent)
    // The defaults may come from the server, and must be the new ones before the draft goes.
    if (onDone === undefined) await refresh()
    if (isSame(fields.getValues(), sent)) setDraft(draftKey, undefined)
    setTried(false)
    onDone?.(result)
  }

  function send(work = submitAndClear): void {
    if (isHeld) return
    setTried(true)
    const sent = structuredClone(fields.getValues())
    action.run(async () => {
      const found = (await check?.(sent)) ?? []
      if (found.length > 0 && !isSame(found, accepted)) return
      await work(sent).catch((error: unknown) => {
        if (!(error instanceof Refusal) || error.problems.length === 0) throw error
        if (isSame(fields.getValues(), sent))
          setDraft(draftKey, { values: sent, refused: error.problems, surroundings })
      })
    })
  }

  return {
    fields,
    values,
    problems,
    hasDraft: draft !== undefined,
    clearDraft: () => setDraft(draftKey, undefined),
    wasTried,
    acceptsWarnings: isSame(warningsIn(problems), accepted),
    setAcceptsWarnings: (accepts) => setAccepted(accepts ? warningsIn(problems) : []),
    send,
    action,
  }
}

/** The fields hold the draft if there is one, and follow the defaults if there is none. */
function useDraftFields<Values extends FieldValues>(
  key: string,
  defaults: Values,
): { fields: UseFormReturn<Values>; draft: Draft | undefined } {
  const draft = useDrafts((drafts) => drafts[key])
  const fields = useForm<Values>({
    defaultValues: { ...defaults, ...draft?.values } as DefaultValues<Values>,
  })
  const defaultsJson = JSON.stringify(defaults)

  useEffect(() => {
    function keep(): void {
      const json = JSON.stringify(fields.getValues())
      if (json === defaultsJson) setDraft(key, undefined)
      else if (json !== JSON.stringify(useDrafts.getState()[key]?.values))
        setDraft(key, { values: JSON.parse(json) as Values })
    }
    return fields.subscribe({ formState: { values: true }, callback: keep })
  }, [fields, key, defaultsJson])

  useEffect(() => {
    const hasDraft = useDrafts.getState()[key] !== undefined
    if (!hasDraft && JSON.stringify(fields.getValues()) !== defaultsJson)
      fields.reset(JSON.parse(defaultsJson) as Values)
  }, [fields, key, draft, defaultsJson])

  return { fields, draft }
}

function useProblems<Values>(
  key: string,
  values: Values,
  check: FormOptions<Values, unknown>['check'],
): Problem[] {
  const { data } = useQuery(
    {
      queryKey: ['form', key, values],
      enabled: check !== undefined,
      async queryFn({ signal }) {
        await new Promise((resolve) => setTimeout(resolve, typingPauseMs))
        return check?.(values, signal)
      },
      placeholderData: keepPreviousData,
      refetchInterval: ({ state }) => state.data?.length !== 0 && recheckMs,
    },
    queryClient,
  )
  return data ?? []
}
