services:
  crowdtune:
    build: .
    ports:
      - 127.0.0.1:8700:8700
    environment:
      CROWDTUNE_PUBLIC_URL: ${CROWDTUNE_PUBLIC_URL:-http://127.0.0.1:8700}
    volumes:
      - data:/var/lib/crowdtune
    stop_grace_period: 20s
    restart: unless-stopped

volumes:
  data:
