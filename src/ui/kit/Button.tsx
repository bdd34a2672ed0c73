import {
  useLayoutEffect,
  useRef,
  useState,
  type ButtonHTMLAttributes,
  type MouseEvent,
  type ReactElement,
} from 'react'

interface ButtonProps extends Omit<ButtonHTMLAttributes<HTMLButtonElement>, 'disabled'> {
  look?: 'primary' | 'outline' | 'ghost' | 'link'
  small?: boolean
  /** Disables it. The reason shows on a hover, and on a press, since a phone has no hover. */
  whyNot?: string | false
  /** Each click of a double click counts, as for turning pages. */
  isRepeatable?: boolean
}

export function Button({
  look = 'outline',
  small = false,
  whyNot,
  isRepeatable,
  onClick,
  ...rest
}: ButtonProps): ReactElement {
  const button = useRef<HTMLButtonElement>(null)
  const [pressedFor, setPressedFor] = useState<string>()
  useLayoutEffect(() => {
    const element = button.current
    return () => handOnFocus(element)
  }, [])

  function press(event: MouseEvent<HTMLButtonElement>): void {
    // By a double click's second click, the button may mean something else, or be another button.
    if (event.detail > 1 && !isRepeatable) return event.preventDefault()
    setPressedFor(whyNot || undefined)
    if (!whyNot) onClick?.(event)
  }
  return (
    <>
      <button
        ref={button}
        type="button"
        className="tr-button"
        data-look={look}
        data-small={small}
        // Unlike `disabled`, this keeps the focus, and lets a keyboard reach the reason.
        aria-disabled={Boolean(whyNot)}
        title={whyNot || undefined}
        onClick={press}
        onBlur={() => setPressedFor(undefined)}
        {...rest}
      />
      {whyNot && pressedFor === whyNot && rest.type !== 'submit' && <small role="status">{whyNot}</small>}
    </>
  )
}

/** The focus of a button that is being removed goes to the nearest container that stays and can take it. */
function handOnFocus(button: HTMLElement | null): void {
  if (button === null || button !== document.activeElement) return
  const containers: HTMLElement[] = []
  for (let one = button.parentElement; one !== null; one = one.parentElement)
    if (one.hasAttribute('tabindex')) containers.push(one)
  queueMicrotask(() => {
    if (document.activeElement !== document.body) return
    containers.find(({ isConnected }) => isConnected)?.focus({ preventScroll: true })
  })
}
