# Build from the repository's root: docker build -f deploy/Dockerfile .
FROM node:24-slim AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts
COPY tsconfig.json ./
COPY scripts scripts
COPY shared shared
COPY services services
COPY sdk sdk
COPY cli cli
RUN node scripts/build.js
RUN npm prune --omit=dev --ignore-scripts

FROM node:24-slim
WORKDIR /app
ENV NODE_ENV=production
COPY --from=build /app/package.json package.json
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY deploy/healthcheck.js healthcheck.js
USER node
EXPOSE 8686
ENTRYPOINT ["node", "dist/cli/main.js"]
CMD ["serve"]
