import { create } from 'zustand'

export const useLanguage = create<'en' | 'zh'>(() => 'en')

/** Both texts stand where they are used, so neither can go missing. */
export function t(en: string, zh: string): string {
  return useLanguage.getState() === 'zh' ? zh : en
}
