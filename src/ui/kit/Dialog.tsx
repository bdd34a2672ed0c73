import {
  useLayoutEffect,
  useRef,
  useState,
  type CSSProperties,
  type ReactElement,
  type ReactNode,
} from 'react'
import { t } from '../language.ts'
import { useAction } from '../server/actions.ts'
import { Notice } from './basics.tsx'
import { Button } from './Button.tsx'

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
    // The browser would focus the first button, which the key that opened the dialog could then press.
    if (document.activeElement instanceof HTMLButtonElement) element?.querySelector('div')?.focus()
    return () => element?.close()
  }, [])
  return (
    <dialog
      ref={dialog}
      className="tr tr-dialog"
      data-look={look}
      aria-label={label}
      style={style}
      onClose={(event) => event.target === dialog.current && onClose()}
      // Only a card closes on a click outside it: an accidental click must not lose a half-filled form.
      onMouseDown={(event) => look === 'card' && event.target === dialog.current && onClose()}
      onKeyDown={(event) => event.stopPropagation()}
    >
      {/* This scrolls, and not the dialog, so that a press on the scrollbar is not one outside. */}
      <div tabIndex={look === 'page' ? -1 : 0}>{children}</div>
    </dialog>
  )
}

interface ConfirmProps {
  label: string
  question: string
  verb: string
  look?: 'primary' | 'outline' | 'ghost'
  onConfirm: () => Promise<unknown>
  /** A refusal is cleared when these change. */
  inputs?: unknown
  children?: ReactNode
}

/** A button that asks for confirmation. If the action fails, the dialog stays open and shows the error. */
export function Confirm({ label, look, ...asked }: ConfirmProps): ReactElement {
  const [isAsking, setAsking] = useState(false)
  return (
    <>
      <Button small look={look} onClick={() => setAsking(true)}>
        {label}
      </Button>
      {isAsking && <Question {...asked} onClose={() => setAsking(false)} />}
    </>
  )
}

function Question({
  question,
  verb,
  onConfirm,
  inputs,
  onClose,
  children,
}: Omit<ConfirmProps, 'label'> & { onClose: () => void }): ReactElement {
  const { run, whyNot, error } = useAction(inputs)
  return (
    <Dialog look="question" label={question} onClose={onClose}>
      <h2>{question}</h2>
      {children}
      <Notice>{error}</Notice>
      <footer className="tr-row tr-end">
        <Button onClick={onClose}>{t('Back', '返回')}</Button>
        <Button look="primary" whyNot={whyNot} onClick={() => run(() => onConfirm().then(onClose))}>
          {verb}
        </Button>
      </footer>
    </Dialog>
  )
}
