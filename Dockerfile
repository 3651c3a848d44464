FROM debian:12 AS build
RUN apt-get update && apt-get install --yes --no-install-recommends make ca-certificates
COPY . /source
RUN make --directory=/source deb

FROM debian:12
COPY --from=build /source/build/crowdtune_*.deb /tmp/
RUN apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends /tmp/crowdtune_*.deb \
    && rm -rf /tmp/*.deb /var/lib/apt/lists
# Inside the container. What can reach it is decided by how the port is published.
ENV CROWDTUNE_LISTEN=0.0.0.0
VOLUME /var/lib/crowdtune
EXPOSE 8700
CMD ["crowdtune", "serve"]
