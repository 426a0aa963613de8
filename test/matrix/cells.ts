import { DEFAULT_CHOICES, FRAMEWORKS, TEMPLATES } from '../../src/create/choices.js'

const templates = Object.keys(TEMPLATES)
const frameworks = Object.keys(FRAMEWORKS)
const SDK_LINES = [1, 2]

/** Every project that `create-mcp-app` can make. */
export const CELLS = templates.flatMap((template) =>
  frameworks.flatMap((framework) => SDK_LINES.map((sdkLine) => ({ template, framework, sdkLine }))),
)

/** The viewer is the slowest to check, so it takes the default framework, which is the quickest. */
const quick = templates.filter((template) => template !== 'viewer')

/** Each other framework with a template and line in turn, and the viewer. */
export const COVERING_CELLS = [
  { ...DEFAULT_CHOICES, template: 'viewer' },
  ...frameworks
    .filter((framework) => framework !== DEFAULT_CHOICES.framework)
    .map((framework, turn) => ({
      template: quick[turn % quick.length],
      framework,
      sdkLine: SDK_LINES[turn % SDK_LINES.length],
    })),
]

const nameOf = ({ template, framework, sdkLine }) =>
  `${template} in ${framework} on SDK line ${sdkLine}`

/** As rows for `test.for`. */
export const named = (cells: typeof CELLS) => cells.map((cell) => [nameOf(cell), cell] as const)
