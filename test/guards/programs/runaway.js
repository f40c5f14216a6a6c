// Calls its model without end, three calls at once, in conversations that grow.
async function converse() {
  for (const messages = []; ;) {
    messages.push({ role: 'user', content: 'Go on. '.repeat(1000) });
    const response = await fetch(`${process.env.ANTHROPIC_BASE_URL}/v1/messages`, {
      method: 'POST',
      headers: { 'x-api-key': process.env.ANTHROPIC_API_KEY },
      body: JSON.stringify({ model: 'scripted', max_tokens: 128_000, stream: true, messages }),
    });
    await response.text();
  }
}
await Promise.all([converse(), converse(), converse()]);
