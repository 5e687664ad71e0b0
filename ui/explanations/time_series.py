"""What the time series page says under each view."""

PAA = r"""
### The idea
Piecewise aggregate approximation (PAA) cuts $n$ points into $N$ segments of equal length $L = n/N$ and keeps
only the mean of each:

$$m_k = \frac{1}{L} \sum_{t \text{ in segment } k} x_t$$

No other constant leaves a smaller sum of squared residuals. The boundaries follow from $n$ and $N$, so they
need no storage, and one pass over the series does all the work.

If $N$ does not divide $n$, think of each point as one unit wide. A boundary then cuts through a point, and each
side takes its share. That point is approximated by the same shares of the two means.

A shorter description takes less space, averages out noise, and leaves a later model less to overfit.

### Symbols
$x_t$ is the value at time $t$, counted from 1, and $\hat{x}_t$ its approximation. The residual is
$x_t - \hat{x}_t$, drawn in orange. $e_k$ sums the squared residuals of segment $k$, and $E_k$ those of the first
$k$ segments.

### Common mistakes
- Dropping the points left over at the end.
- Mixing conventions. Some books keep points whole and make the first segments one point longer.
- Expecting every extra segment to help. All the boundaries move, so the error can rise.
"""

PLA = r"""
### The idea
Piecewise linear approximation (PLA) keeps a line $\hat{x}_t = a\,t + b$ for each segment. The line with the
least squared error passes through the segment's centre, the mean time $c$ and the mean value $m$:

$$a = \frac{S_{tx}}{S_{tt}} = \frac{\sum (t - c)(x_t - m)}{\sum (t - c)^2} \qquad b = m - a\,c$$

Equal segments cost two numbers each; if they do not divide the length, the first ones are a point longer.
Adaptive segments cost a third number, their end. Their boundaries are the best possible, found by the same
search as APCA's with lines in place of means.

### Symbols
$t$ counts from 1 along the whole series. For $L$ points in a row, $S_{tt} = (L^3 - L)/12$. $e_k$ sums the squared
residuals of segment $k$, and $E_k$ those of the first $k$ segments.

### Common mistakes
- Joining a segment's first and last points. That is interpolation, and its error is never smaller.
- Starting $t$ again in each segment. The slope is the same, but the intercept is not.
- Expecting neighbouring lines to meet. Each is fitted on its own.
"""

APCA = r"""
### The idea
Adaptive piecewise constant approximation (APCA) keeps means, as PAA does, but lets segments differ in length.
Each costs two numbers: its mean and its end.

**The optimum.** Let $E(k, j)$ be the least error of the first $j$ points in $k$ segments. The last of those
segments starts just after some point $i$, so try them all:

$$E(k, j) = \min_{i < j} \big( E(k - 1, i) + e_{i+1 \ldots j} \big)$$

Following the best choices back from $E(N, n)$ gives the boundaries. For up to 10 points the whole table is shown.

**The Haar heuristic** is quicker on a long series, and can be worse. Pad the series to a power of two. Describe it
by its mean $d_0$ and by half the difference between the means of the two halves of the whole, of each half, of each
quarter and so on. Keep the $N$ coefficients of greatest weight $w = |d| / \sqrt{2^{\ell}}$. Give the segments that
they make their true means, and merge the cheapest neighbours until $N$ are left.

### Symbols
$m_k$ is the mean of segment $k$, $e_k$ its sum of squared residuals and $E_k$ the running total.
$e_{i+1 \ldots j}$ is that sum for one segment from $i + 1$ to $j$. The level $\ell$ is 0 for $d_0$ and $d_1$, 1 for
$d_2$ and $d_3$, 2 for $d_4$ to $d_7$, and so on.

### Common mistakes
- Taking the best single cut, then the best next one. The best three segments need not share a cut with the best two.
- Ranking Haar coefficients without weighting them. A coarse one moves more points.
- Keeping the wavelets' levels in place of the true means.
"""

COMPARE = r"""
### The idea
A fair comparison gives every method the same storage, not the same number of segments.

| Method | Kept for each segment | Segments from 12 numbers |
|---|---|---|
| PAA | mean | 12 |
| Equal PLA | slope, intercept | 6 |
| Adaptive PLA | slope, intercept, end | 4 |
| APCA | mean, end | 6 |

Each step is a larger size, always a multiple of 6 so that every method can use all of it. No method wins on
every series: the best is the one whose segments are shaped like the data.

### Symbols
$E$ is the sum of squared residuals over all $n$ points. The root mean square error, $\mathrm{RMSE} = \sqrt{E/n}$,
is in the units of the series. The method with the least error is named in bold.

### Common mistakes
- Comparing at equal numbers of segments, which hides what the boundaries cost.
- Comparing $E$ between series of different lengths.
- Trusting a small RMSE to mean that peaks survive. Look at the residuals.
"""
