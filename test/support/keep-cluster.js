// Usage: node keep-cluster.js DATA_DIR
// Runs a private PostgreSQL until that ends, or this process is interrupted.
import { startPrivateCluster } from '#dist/shared/cluster/private-cluster.js';

const { url, logFile, exited, stop } = await startPrivateCluster(process.argv.at(-1));
process.on('SIGINT', stop);
console.log(JSON.stringify({ event: 'ready', url, logFile }));
await exited;
process.exit();
