import { isBuiltin } from 'node:module'
import { dirname, join, sep } from 'node:path'
import { fileURLToPath } from 'node:url'
import { type ResolveOptions, ResolverFactory } from 'rolldown/experimental'
import { findPackageRoot } from '../../project/index.js'
import { remember } from './collections.js'

export type Resolved = { file: string } | { package: string }

/** A package whose source is in the checked folder. */
export interface Workspace {
  name: string
  folder: string
  /** The paths that its manifest gives for a subpath, such as `.` or `./server`. */
  targets(subpath: string): string[]
}

const OPTIONS: ResolveOptions = {
  extensions: ['.ts', '.tsx', '.mts', '.js', '.jsx', '.mjs', '.cjs', '.cts', '.json', '.vue'],
  // The source first: a `.js` beside a `.ts` is a compiled copy, and may be stale.
  extensionAlias: {
    '.js': ['.ts', '.tsx', '.js', '.jsx'],
    '.jsx': ['.tsx', '.jsx'],
    '.mjs': ['.mts', '.mjs'],
    '.cjs': ['.cts', '.cjs'],
  },
  conditionNames: ['source', 'import', 'require', 'default'],
  // The answer must not depend on what is installed.
  modules: [],
  nodePath: false,
}

const OUTPUT_FOLDER = /^(\.\/)?(dist|build|lib|out)\/((esm|cjs|types)\/)?(src\/)?/

export class ImportResolver {
  private readonly plain = new ResolverFactory(OPTIONS)
  private readonly withPaths = this.plain.cloneWithOptions({ ...OPTIONS, tsconfig: 'auto' })
  private readonly known = new Map<string, Resolved | undefined>()

  constructor(private readonly workspaces: Workspace[]) {}

  resolve(specifier: string, from: string): Resolved | undefined {
    return remember(this.known, `${dirname(from)}\0${specifier}`, () => {
      if (/^file:\/\/\/(?!.*%(2f|5c|(?![\da-f]{2})))/i.test(specifier)) {
        const file = this.inFolder(dirname(from), fileURLToPath(specifier))
        return file === undefined ? undefined : { file }
      }
      if (isBuiltin(specifier) || /^[a-z]+:/.test(specifier)) return { package: specifier }
      const path = specifier.replace(/\?[\w&=-]*$/, '')
      const file = path.startsWith('.')
        ? this.inFolder(dirname(from), path)
        : this.aliased(path, from)
      if (file) return { file }
      return /^(@[\w-]|\w)/.test(path) ? { package: specifier } : undefined
    })
  }

  /** The source of a path that may name compiled output, such as `dist/index.js`. */
  sourceOf(folder: string, path: string): string | undefined {
    const stem = path.replace(OUTPUT_FOLDER, '').replace(/(\.d)?\.[cm]?[jt]s$/, '')
    const candidates = OUTPUT_FOLDER.test(path) ? [`src/${stem}`, stem] : []
    return [...candidates, path].map((each) => this.inFolder(folder, `./${each}`)).find(Boolean)
  }

  private inFolder(folder: string, path: string): string | undefined {
    return ownFile(this.plain.sync(folder, path).path)
  }

  private aliased(specifier: string, from: string): string | undefined {
    return (
      ownFile(this.withPaths.resolveFileSync(from, specifier).path) ??
      this.inWorkspace(specifier) ??
      this.byConvention(specifier, from)
    )
  }

  private inWorkspace(specifier: string): string | undefined {
    const workspace = this.workspaces.find(({ name }) => `${specifier}/`.startsWith(`${name}/`))
    if (!workspace) return undefined
    const subpath = `.${specifier.slice(workspace.name.length)}`
    return [...workspace.targets(subpath), `src/${subpath}`, subpath]
      .map((target) => this.sourceOf(workspace.folder, target))
      .find(Boolean)
  }

  /** These aliases are often set only in a bundler's config, or in a tsconfig that is not installed. */
  private byConvention(specifier: string, from: string): string | undefined {
    const path = /^[@~]?(\/.*)/.exec(specifier)?.[1]
    const root = findPackageRoot(dirname(from))
    if (path === undefined || root === undefined) return undefined
    return this.inFolder(join(root, 'src'), `.${path}`) ?? this.inFolder(root, `.${path}`)
  }
}

function ownFile(path: string | undefined): string | undefined {
  return path?.includes(`${sep}node_modules${sep}`) ? undefined : path
}

/** A package's plain name and subpath, however Node, Deno or a CDN spells it. */
export function plainSpecifier(specifier: string): string {
  return specifier
    .replace(/^https?:\/\/[^/]+\/(npm\/|v\d+\/)?|^(node|npm|jsr):/, '')
    .replace(/\?.*|\/\+esm$/, '')
    .replace(/(?<=[^/])@[^/]*/, '')
}
