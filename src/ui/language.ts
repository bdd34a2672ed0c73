import { createStore } from './store.ts'

export const language = createStore<'en' | 'zh'>('en')

/** Both texts stand where they are used, so neither can go missing. */
export function t(en: string, zh: string): string {
  return language.get() === 'zh' ? zh : en
}
