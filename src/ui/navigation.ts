// The page's address is `#troupe[/<path>][?<parameters>]`. It holds all that a reload or Back must restore.
import { create } from 'zustand'

type Parameters = Record<string, string | undefined>

export interface Address {
  path: string
  parameters: Parameters
}

function readAddress(): Address | null {
  const [link, path = '', query] = /^#troupe(?:\/([\w/-]*))?(?:\?(.*))?$/.exec(location.hash) ?? []
  return link === undefined ? null : { path, parameters: Object.fromEntries(new URLSearchParams(query)) }
}

/** Null while the page is closed. */
export const useAddress = create<Address | null>(readAddress)

/** Returns the function that stops it. */
export function followAddress(): () => void {
  const follow = (): void => useAddress.setState(readAddress(), true)
  follow()
  addEventListener('popstate', follow)
  return () => removeEventListener('popstate', follow)
}

function visit(address: Address | null, how: 'pushState' | 'replaceState'): void {
  const given = Object.entries(address?.parameters ?? {}).filter((entry): entry is [string, string] =>
    Boolean(entry[1]),
  )
  const query = given.length > 0 ? `?${String(new URLSearchParams(given))}` : ''
  const hash = address === null ? '' : `#troupe${address.path && `/${address.path}`}${query}`
  if (hash !== location.hash) history[how](history.state, '', location.pathname + location.search + hash)
  useAddress.setState(readAddress(), true)
}

export function goTo(path: string, parameters: Parameters = {}): void {
  visit({ path, parameters }, 'pushState')
}

export function closePage(): void {
  visit(null, 'pushState')
}

/** Changes the present address, with no step for Back to undo. */
export function setParameters(changes: Parameters): void {
  const address = useAddress.getState()
  if (address !== null)
    visit({ ...address, parameters: { ...address.parameters, ...changes } }, 'replaceState')
}

/** State that lives in the address. It is empty when it is not set. */
export function useParameter(name: string): [string, (value: string | undefined) => void] {
  return [
    useAddress((address) => address?.parameters[name] ?? ''),
    (value) => setParameters({ [name]: value }),
  ]
}

/** A whole number from 1. */
export function useCountParameter(name: string, fallback: number): [number, (value: number) => void] {
  const [text, set] = useParameter(name)
  return [/^[1-9]\d{0,8}$/.test(text) ? Number(text) : fallback, (value) => set(String(value))]
}

/** Choosing a tab is a step that Back undoes. The first tab is the default. */
export function useTab<Name extends string>(names: readonly [Name, ...Name[]]): [Name, (name: Name) => void] {
  const [tab] = useParameter('tab')
  const choose = (name: Name): void =>
    goTo(useAddress.getState()?.path ?? '', { tab: name === names[0] ? undefined : name })
  return [names.find((name) => name === tab) ?? names[0], choose]
}

/** The address that opening a dialog added to the history. */
let dialogHash: string | undefined

/** The name of the open dialog. Back closes it. */
export function useDialog(): [string, (name: string | undefined) => void] {
  const [dialog, set] = useParameter('dialog')
  function change(name: string | undefined): void {
    const address = useAddress.getState()
    const wasAdded = dialogHash === location.hash
    dialogHash = undefined
    if (name === undefined || address === null) return wasAdded ? history.back() : set(undefined)
    goTo(address.path, { ...address.parameters, dialog: name })
    dialogHash = location.hash
  }
  return [dialog, change]
}

/** Numbers that say where a person is within `subject`, such as a file. Another subject starts with none. */
export function usePlace(name: string, subject: string): [number[], (place: number[]) => void] {
  const [text, set] = useParameter(name)
  const [, numbers, owner] = /^(\d{1,9}(?:-\d{1,9})*) (.*)$/s.exec(text) ?? []
  return [
    owner === subject ? (numbers?.split('-').map(Number) ?? []) : [],
    (place) => set(place.length === 0 ? undefined : `${place.join('-')} ${subject}`),
  ]
}
