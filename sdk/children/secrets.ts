/** For text that goes to the server: it loses the values of the variables whose names say that they are secret. */
export function hideSecrets(text: string, env: NodeJS.ProcessEnv): string {
  const secrets = Object.entries(env).flatMap(([name, value]) =>
    value && /KEY|TOKEN|SECRET|PASSWORD|HEADERS/i.test(name) && value.length > 5 ? value : [],
  );
  return secrets.reduce((rest, secret) => rest.replaceAll(secret, '[hidden]'), text);
}
