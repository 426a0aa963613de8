export const PACKAGE_MANAGERS = ['npm', 'pnpm', 'yarn', 'bun'] as const

export type PackageManagerName = (typeof PACKAGE_MANAGERS)[number]

export interface PackageManager {
  name: PackageManagerName
  /** Known only for the one that ran us. */
  version?: string
}

/** The package manager that was asked for, or else the one that ran us, or else npm. */
export function packageManagerOf(wanted?: PackageManagerName): PackageManager {
  const [, agent, version] =
    /^(\w+)\/(\d+\.\d+\.\d+)/.exec(process.env.npm_config_user_agent ?? '') ?? []
  const name = wanted ?? PACKAGE_MANAGERS.find((name) => name === agent) ?? 'npm'
  return { name, version: name === agent ? version : undefined }
}

/** Yarn 2 and later share little but the name with Yarn 1. */
export function isModernYarn({ name, version = '1.' }: PackageManager): boolean {
  return name === 'yarn' && !version.startsWith('1.')
}

/** The commands that the README, the workflow and the Dockerfile name, by their placeholders. */
export function commandsOf(manager: PackageManager): Record<string, string> {
  const { name } = manager
  return {
    __INSTALL__: `${name} install`,
    __CLEAN_INSTALL__: cleanInstallOf(manager),
    // Always with `run`: `npm doctor`, `pnpm doctor`, `bun test` and `bun build` are built in.
    __RUN__: `${name} run`,
    __DOCTOR__: name === 'npm' ? 'npm run doctor --' : `${name} run doctor`,
    __EXEC__: { npm: 'npx', pnpm: 'pnpm exec', yarn: 'yarn run', bun: 'bun run' }[name],
  }
}

/** Installs from the lockfile, on a machine that has only what comes with Node's own image. */
function cleanInstallOf(manager: PackageManager): string {
  const { name, version = 'latest' } = manager
  if (name === 'npm') return 'npm ci'
  if (isModernYarn(manager)) {
    return `corepack enable && corepack install --global yarn@${version} && yarn install --immutable`
  }
  const install = `${name} install --frozen-lockfile`
  return name === 'yarn' ? install : `npm install --global ${name}@${version} && ${install}`
}
