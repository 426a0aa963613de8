import { Counter } from './Counter'

export default function View() {
  return <Counter />
}
