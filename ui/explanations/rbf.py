"""What the RBF page says under each view."""

_SYMBOLS = r"""
### Symbols
$\mathbf{c}_j$ is centre $j$ (some books write $\mathbf{t}_j$), $\sigma_j$ its width and $w_j$ its weight. $b$ is
the bias. Point $i$ of $p$ has target $t_i$, output $y_i$ and error $e_i = y_i - t_i$, and the cost is
$E = \frac{1}{2p}\sum e_i^2$. $\Phi_{i,j} = \varphi_j(\mathbf{x}_i)$, and a column of ones stands for the bias.
"""

CURVE = rf"""
### The idea
A radial basis function depends only on the distance from its centre. The network adds up Gaussian ones:

$$\varphi_j(x) = \exp\left(-\frac{{\|x - c_j\|^2}}{{2\sigma_j^2}}\right) \qquad y = \sum_j w_j\,\varphi_j(x) + b$$

**First place the bumps**, without looking at the targets. k-means finds the centres, and each width is
$\lambda$ times the distance to the nearest other centre. $\lambda = 2$ is a common rule; a smaller one keeps
the bumps apart. **Then solve for the weights.** The output is linear in them, so least squares needs no
iteration: $\mathbf{{w}} = \Phi^+\mathbf{{t}}$, which is $(\Phi^\top\Phi)^{{-1}}\Phi^\top\mathbf{{t}}$ when that
inverse exists.

Drag a centre while k-means runs to start it elsewhere. Drag one afterwards to place it by hand.
{_SYMBOLS}
### Common mistakes
- Clustering on the targets too. k-means sees only the inputs.
- Dividing by $\sigma^2$ or $(2\sigma)^2$ in place of $2\sigma^2$.
- Inverting $\Phi$ itself, which is seldom square.
- Rounding $\Phi$ early. Wide bumps make its columns nearly alike, and the inverse magnifies small errors.
"""

CLASSES = rf"""
### The idea
To classify, fit the labels 0 and 1 as if they were heights, and answer class 1 where $y \ge \frac12$. The
procedure is the same: k-means, widths, $\Phi$, and $\mathbf{{w}} = \Phi^+\mathbf{{t}}$. Each bump is round, but
their weighted sum can draw a boundary that bends or closes. On its circle a bump has fallen to
$e^{{-1/2}} \approx 0.61$.

Drag a centre while k-means runs to start it elsewhere. Drag one afterwards to place it by hand.
{_SYMBOLS}
### Common mistakes
- Reading $y$ as a probability. It can be below 0 or above 1.
- Expecting a cluster to hold one class. k-means never sees the labels.
- Trusting the answer far from the data, where every bump is near 0 and the bias decides.
"""

FEATURES = rf"""
### The idea
No line parts the classes of XOR. Two bumps give each point new coordinates $(\varphi_1, \varphi_2)$: how near it
is to each centre. With centres on $(1, 1)$ and $(0, 0)$, the other two corners are equally far from both and
land on one spot. The straight line $w_1\varphi_1 + w_2\varphi_2 + b = \frac12$ now parts the classes, and it
is the curved boundary of the input plane. The example has $2\sigma^2 = 1$, so $\varphi = e^{{-r^2}}$ at
distance $r$.
{_SYMBOLS}
### Common mistakes
- Leaving out the bias. With these centres, two weights alone cannot give XOR's four targets.
- Thinking that any centres will do. Points that the bumps cannot tell apart stay together.
"""

DESCENT = rf"""
### The idea
The other way to train is to step down the slope of the cost, from zero weights:

$$w_j' = w_j - \eta\,\frac1p\sum_i e_i\,\Phi_{{i,j}}$$

With the bumps fixed, $E$ is a bowl with no false minima, so a small enough rate $\eta$ leads towards the
pseudo-inverse's answer. Descent can also move the centres and widths, which lets the targets shape the bumps.
That can fit better, but the cost is then no longer a bowl. An epoch is one update from all the points.
{_SYMBOLS}
### Common mistakes
- Using the new weight in the same epoch's update of the centre or width.
- Expecting the centres to move in the first epoch. Their slopes are multiples of $w_j$, which starts at 0.
- Worrying about a negative $\sigma$. Only its square is used.
"""

RACE = rf"""
### The idea
Both networks get the same points, cost and rate, and one update from all the points in each epoch. The RBF
network has its bumps placed already and learns only its output weights, which is a linear problem. The MLP,
one hidden layer of tanh units on the standardised input, must learn its features as well. That is often
slower, but it is not tied to the bumps that k-means happened to give.
{_SYMBOLS}
### Common mistakes
- Concluding that one network is always quicker. It depends on the data, the widths and the optimiser.
- Reading a lower training cost as a better model. It may be fitting the noise.
"""

LOCALITY = r"""
### The idea
Both networks have learnt the old points, the RBF network by the pseudo-inverse and the MLP by Adam. Now each
is taught the new point alone. A narrow bump far from it answers with almost 0, so its weight hardly changes,
and what was learnt there is kept. A tanh unit is a step that stays high or low over a whole half of the axis,
so changing its weights moves distant outputs too.

### Symbols
$\Phi_{\mathrm{new},j}$ is bump $j$'s answer to the new point, whose target is $t$. $\nabla y$ holds the slope of
the output by each weight that learns; for the RBF network it is that row of $\Phi$. Each network gets the rate
$\eta = \kappa / \|\nabla y\|^2$, so that an update removes about the same share $\kappa$ of either's error.

### Common mistakes
- Calling every RBF network local. Wide bumps and a learning bias both reach far.
- Expecting locality from the pseudo-inverse, which solves for all the weights again.
"""

GROWTH = r"""
### The idea
A bump covers only its own neighbourhood. To cover a whole range with $n$ bumps along each of $d$ inputs takes
$M = n^d$ of them, and at least as many points to fix their weights. This is the curse of dimensionality, and
it is why RBF networks suit few inputs. An MLP's unit cuts across the whole space, and another input costs it
just one more weight.

Each bump is a kernel: it scores how like its centre an input is. The scores are new features, in which a linear
model can fit what it could not fit in the inputs.

### Symbols
An MLP with $h$ hidden units and one output has $W = h(d + 2) + 1$ weights and biases: for each unit, $d$ weights
in, a bias and a weight out, and then the output's bias.

### Common mistakes
- Writing $n \times d$ or $d^n$.
- Taking the two networks as equally accurate. This counts sizes only, and a hard function needs a larger $h$.
- Forgetting that data may fill only a thin part of the space. k-means then needs far fewer bumps than a grid.
"""
