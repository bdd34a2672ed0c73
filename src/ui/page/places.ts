// Where a person was in each list, for when they come back to it.
import { useLayoutEffect } from 'react'
import { create } from 'zustand'
import { createJSONStorage, persist } from 'zustand/middleware'
import { goTo, useAddress, type Address } from '../navigation.ts'

interface Place {
  parameters: Address['parameters']
  scrollTop: number
}

const usePlaces = create<Partial<Record<string, Place>>>()(
  persist(() => ({}), { name: 'troupe.places', storage: createJSONStorage(() => sessionStorage) }),
)

export function goToList(path: '' | 'turns'): void {
  goTo(path, usePlaces.getState()[path]?.parameters)
}

/** For a list that is on the screen. `isReady` says that its rows are there to scroll to. */
export function useKeptPlace(path: '' | 'turns', isReady: boolean): void {
  useLayoutEffect(() => {
    const main = document.querySelector('.tr-dialog main')
    if (!isReady || main === null) return undefined
    main.scrollTop = usePlaces.getState()[path]?.scrollTop ?? 0
    const save = (): void => {
      const address = useAddress.getState()
      if (address?.path === path)
        usePlaces.setState({ [path]: { parameters: address.parameters, scrollTop: main.scrollTop } })
    }
    save()
    const unsubscribe = useAddress.subscribe(save)
    main.addEventListener('scroll', save)
    return () => {
      unsubscribe()
      main.removeEventListener('scroll', save)
    }
  }, [path, isReady])
}
