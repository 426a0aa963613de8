/** A host that calls servers from its vendor's cloud, and has no file to edit. */
export interface RemoteHost {
  label: string
  /** What to do in the host, once the server has a public URL. */
  steps: string[]
}

export const REMOTE_HOSTS = {
  chatgpt: {
    label: 'ChatGPT',
    steps: [
      'Open https://chatgpt.com/plugins and add a server. Switch on developer mode in the settings if it is not offered.',
      'Enter the public URL, with no authentication for `dev`, or OAuth for a server with sign-in.',
      'Start a chat, pick the app and ask for one of its tools.',
    ],
  },
  'claude-web': {
    label: 'Claude on the web',
    steps: [
      'Open https://claude.ai, then Customize > Connectors, and add a custom connector.',
      'Enter the public URL.',
      'Start a chat with the connector switched on, and ask for one of its tools.',
    ],
  },
  'copilot-studio': {
    label: 'Copilot Studio',
    steps: [
      'In your agent, open Tools > Add a tool > New tool > Model Context Protocol.',
      'Enter a name, a description and the public URL, with no authentication for `dev`, or OAuth 2.0 for a server with sign-in.',
      "Test the agent. Copilot Studio may show only a tool's text, so make that useful alone.",
    ],
  },
} satisfies Record<string, RemoteHost>

export function remoteSteps(host: RemoteHost, port: number): string[] {
  return [
    `Open an HTTPS tunnel to port ${port}, for example:\n  cloudflared tunnel --url http://localhost:${port}`,
    "Start dev with the tunnel's host name:\n  npx mcp-app dev --allow-host NAME.trycloudflare.com\n" +
      'It prints the public URL. The path in it is a secret: whoever has it can call your tools.',
    ...host.steps,
  ]
}
