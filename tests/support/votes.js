const factorial = (n) => (n ? n * factorial(n - 1) : 1);

/** The exact chance that a vote's interval holds the true share, averaged over leanings from 5% to 95%. */
export async function voteCoverage(service, voters, tieRate) {
  const outcomes = JSON.parse(
    await service.sql(`SELECT json_agg(ARRAY[won, lost, low, high])
                         FROM generate_series(0, ${voters}) won, generate_series(0, ${voters} - won) lost,
                              share_interval(won, lost, ${voters} - won - lost)`),
  );
  let covered = 0;
  for (let step = 1; step < 20; step++) {
    const rates = [((1 - tieRate) * step) / 20, (1 - tieRate) * (1 - step / 20), tieRate];
    const truth = rates[0] + tieRate / 2;
    for (const [won, lost, low, high] of outcomes)
      if (low <= truth && truth <= high)
        covered += [won, lost, voters - won - lost].reduce(
          (chance, count, i) => (chance * rates[i] ** count) / factorial(count),
          factorial(voters),
        );
  }
  return covered / 19;
}
