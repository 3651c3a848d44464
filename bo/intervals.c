/* The 90% intervals that are stated for shares of the crowd. */
#include "advice.h"
#include "numeric.h"

static const double Z_90 = 1.6448536269514722;

struct bo_interval bo_share_interval(const struct bo_model *model, double mean, double sd)
{
    (void)model;
    return (struct bo_interval){bo_share(mean, sd), bo_share(mean - Z_90 * sd, 0),
                                bo_share(mean + Z_90 * sd, 0)};
}

/* Wilson's score interval. A tie varies less than a vote for either side, so ties make the sample count for
 * more. One imagined vote for each side keeps a run of ties from counting without bound. */
struct bo_interval bo_vote_interval(size_t for_best, size_t for_start, size_t ties)
{
    double voters = (double)for_best + for_start + ties;
    if (voters == 0)
        return (struct bo_interval){0.5, 0, 1};
    double share = (for_best + ties / 2.0) / voters, smoothed = (share * voters + 1) / (voters + 2);
    double narrowing = 1 - ties / (voters + 2) / (4 * smoothed * (1 - smoothed));
    double pull = Z_90 * Z_90 * narrowing / voters;
    double centre = (share + pull / 2) / (1 + pull);
    double reach = sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull);
    return (struct bo_interval){share, bo_clamp(centre - reach, 0, share),
                                bo_clamp(centre + reach, share, 1)};
}
