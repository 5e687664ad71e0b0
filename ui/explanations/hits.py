"""What the HITS page says under each view."""

SCORES = r"""
### The idea
A good **authority** is linked to by good hubs, and a good **hub** links to good authorities. Start every hub
score at 1, and let the two kinds of score take turns:

$$
\tilde a_k(i) = \sum_{j \to i} h_{k-1}(j) \quad a_k = \frac{\tilde a_k}{\|\tilde a_k\|} \qquad
\tilde h_k(i) = \sum_{i \to j} a_k(j) \quad h_k = \frac{\tilde h_k}{\|\tilde h_k\|}
$$

In matrices that is $a \propto A^\top h$ and $h \propto Aa$, so an **iteration** multiplies the hubs by
$M = AA^\top$, and they tend to a dominant **eigenvector** of $M$. The **SVD** $A = U\Sigma V^\top$ gives both
vectors at once: the first column of $U$ for the hubs, and of $V$ for the authorities. Click a node to see its
own working.

### Symbols
$A(i, j)$ is the weight of the link from $i$ to $j$, and each term of a sum is multiplied by its link's weight. A
tilde marks a score before scaling. The norm $\|\cdot\|$ is the root of the sum of squares (L2), the sum (L1) or
the largest entry (max); it changes the scale and never the ranking. $\lambda_1 = \sigma_1^2$ is the largest
eigenvalue of $M$, and $u$ and $v$ are the singular vectors that go with it.

### Common mistakes
- Swapping the directions. An authority sums over the links in, and a hub over the links out.
- Working out the hubs from the old authorities. They use the ones just found.
- Dividing by out-degrees, as PageRank does. A hub gives its whole score along every link.
- Leaving out the scaling. The sums then grow, or shrink, by a factor that tends to $\lambda_1$ each iteration.
"""

AGREEMENT = r"""
### The idea
Write the all-ones start as a sum of eigenvectors of $M = AA^\top$. Each iteration multiplies each part by its
eigenvalue, so the part with the largest, $\lambda_1$, takes over. The rest fades like $r^k$ or faster, where $r$
is the next smaller eigenvalue divided by $\lambda_1$.

If separate groups of hubs tie for $\lambda_1$, any mixture of their eigenvectors is dominant too. The scores are
then **not unique**: the iteration's result depends on its start, and a solver may return any mixture, even one
with negative entries. Here the eigenvector and SVD methods project the all-ones vector onto all the tied
eigenvectors and then take $a \propto A^\top h$. That is just where the iteration ends up, so the three agree.

### Symbols
$a_k$ and $h_k$ are the iterates, $a$ and $h$ come from the eigenvector, and $a_{\text{svd}}$ and
$h_{\text{svd}}$ from the SVD. A gap adds up the absolute differences over all nodes and both kinds of score.
Above 300 nodes one sparse solver gives both the eigenvector and the SVD, so only the iteration is a separate check.

### Common mistakes
- Taking an eigenvector of $A$ itself. The hubs come from $AA^\top$ and the authorities from $A^\top A$.
- Comparing results that are scaled by different norms, or that differ only in sign.
- Finding hubs and authorities separately when $\lambda_1$ repeats. The two may then not belong together.
"""

RANKINGS = r"""
### The idea
Both methods rank by links, but they ask different things. PageRank gives one score: a node shares its rank among
its links, and a link from a highly ranked node counts most. HITS gives two: a link counts most if it comes from a
node that also links to other good authorities, whether or not anything links to that node.

With $c < 1$, PageRank's jumps give every node some rank. HITS has no jumps, so the strongest group of hubs and
authorities takes all the score. A weaker group whose hubs share no authority with it gets 0.

### Symbols
$a$ and $h$ are the authority and hub scores, and $\|\tilde a\|$ and $\|\tilde h\|$ the norms that scale their sums.
$p$ is PageRank, $c$ its damping, $n$ the number of nodes and $\mathrm{in}(i)$ the rank that reaches $i$ along links
and from nodes with no links out. Equal scores share a place.

### Common mistakes
- Comparing the scores and not the places. PageRank adds up to 1, and L2-scaled scores need not.
- Reading an authority of 0 as "nothing links here". The links may come from hubs that score 0.
- Expecting the node with the most links in to win either ranking. It often does, but need not.
"""
