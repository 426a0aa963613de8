export function formatMoney(cents: number, currency: string, locale = 'en'): string {
  return (cents / 100).toLocaleString(locale, { style: 'currency', currency })
}
