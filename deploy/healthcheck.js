// The image has no curl. This exits 0 when the service in this container is ready.
const response = await fetch(`http://127.0.0.1:${process.env.TM_PORT}/readyz`);
process.exit(response.ok ? 0 : 1);
