# podman build -t shaderpress .        (or: docker build -f Containerfile -t shaderpress .)
# podman run --rm -v "$PWD:/out" shaderpress render riso -o hero.mp4
FROM debian:12 AS build
COPY . /source
RUN /source/scripts/deb

FROM debian:12-slim
COPY --from=build /source/build-deb/shaderpress_*.deb /tmp/
RUN apt-get update && apt-get install -y --no-install-recommends /tmp/shaderpress_*.deb && rm -rf /var/lib/apt/lists/*
WORKDIR /out
ENTRYPOINT ["shaderpress"]
