import {
  useLayoutEffect,
  useRef,
  useState,
  type CSSProperties,
  type ReactElement,
  type ReactNode,
} from 'react'
import { useAction } from '../hooks.ts'
import { t } from '../language.ts'
import { Button, Notice } from './basics.tsx'

interface DialogProps {
  look: 'page' | 'card' | 'question'
  label: string
  style?: CSSProperties
  onClose: () => void
  children: ReactNode
}

/** The browser's own modal, which traps the focus, closes on Escape, and gives the focus back. */
export function Dialog({ look, label, style, onClose, children }: DialogProps): ReactElement {
  const dialog = useRef<HTMLDialogElement>(null)
  useLayoutEffect(() => {
    const element = dialog.current
    element?.showModal()
    return () => element?.close()
  }, [])
  return (
    <dialog
      ref={dialog}
      className="tr tr-dialog"
      data-look={look}
      aria-label={label}
      style={style}
      onCancel={(event) => event.target === dialog.current && onClose()}
      // Only a card closes on a click outside it: an accidental click must not lose a half-filled form.
      onMouseDown={(event) => look === 'card' && event.target === dialog.current && onClose()}
      onKeyDown={(event) => event.stopPropagation()}
    >
      <div>{children}</div>
    </dialog>
  )
}

interface ConfirmProps {
  label: string
  question: string
  verb: string
  look?: 'primary' | 'outline' | 'ghost'
  onConfirm: () => Promise<unknown>
  children?: ReactNode
}

/** A button that asks for confirmation. If the action fails, the dialog stays open and shows the error. */
export function Confirm({ label, question, verb, look, onConfirm, children }: ConfirmProps): ReactElement {
  const [isAsking, setAsking] = useState(false)
  return (
    <>
      <Button small look={look} onClick={() => setAsking(true)}>
        {label}
      </Button>
      {isAsking && <Question {...{ question, verb, onConfirm, children }} onClose={() => setAsking(false)} />}
    </>
  )
}

function Question({
  question,
  verb,
  onConfirm,
  onClose,
  children,
}: Omit<ConfirmProps, 'label'> & { onClose: () => void }): ReactElement {
  const { run, isBusy, error } = useAction()
  return (
    <Dialog look="question" label={question} onClose={onClose}>
      <h2>{question}</h2>
      {children}
      <Notice>{error}</Notice>
      <footer className="tr-row tr-end">
        <Button onClick={onClose}>{t('Back', '返回')}</Button>
        <Button look="primary" disabled={isBusy} onClick={() => run(() => onConfirm().then(onClose))}>
          {verb}
        </Button>
      </footer>
    </Dialog>
  )
}
