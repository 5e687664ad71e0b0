"""What the playground page says under each view."""

NETWORK = r"""
### The idea
Each small square shows one unit's output over the whole plane: blue where it is positive, orange where it is
negative. A square whose values pass ±1 is scaled to fit. Read from left to right, they show simple shapes being
combined into the one that the data needs. A lone output unit is blue where it favours class 1,
or in regression where it is positive.

An epoch shuffles the training points and takes them a batch at a time. Backpropagation gives $g$, the mean
gradient of the batch's losses plus the penalty's gradient, and then every weight moves:

| Optimiser | Update |
|---|---|
| Plain descent | $w' = w - \eta\,g$ |
| Momentum | $m' = \mu m + g$, then $w' = w - \eta\,m'$ |
| Adam | $w' = w - \eta\,\hat m / (\sqrt{\hat v} + 10^{-8})$, from running means of $g$ and $g^2$ |

A run is repeatable, so more epochs carry on from where it ended. *Learning rate* trains again from the start, while
*Rate after epoch…* keeps what has been learnt so far; click the loss curve to choose its epoch. Click a link or a
unit to overwrite its weight or bias at the epoch on show, or type them under *Weights at one epoch*.

This is a feedforward network: signals only move towards the output. The input layer is not counted, so a
network with no hidden layer is a single-layer one. With one or two hidden layers it is called shallow here, and
with three or more, deep; some books call two deep already.

### Symbols
$L$ is one point's loss: log loss for classes, and squared loss for a surface. $E$ is its mean over $n$ points,
$\eta$ the learning rate and $R$ the penalty. A unit has the weighted sum $z$, the output $a$ and
$\delta = \partial L / \partial z$.

### Common mistakes
- Confusing an epoch with an update. 210 points in batches of 10 make 21 updates an epoch.
- Adding layers with a linear activation. Together they are still one linear map.
- Judging a design by one seed. Other starting weights can end somewhere else.
- Feeding in large numbers, which saturate the units. Standardise a table's columns as you load it.
"""

GENERALISATION = r"""
### The idea
Training lowers the **empirical risk**, the mean loss on the training points. What matters is the
**generalisation error**, the expected loss on new points, which the test points estimate because no update ever
uses them. If both stay high, the network underfits. If the first falls while the second climbs, it overfits: it
is learning this sample's noise.

A penalty makes large weights costly, so training lowers $E_\mathrm{train} + R$:

$$R = \lambda_1 \sum |w| + \tfrac12 \lambda_2 \sum w^2$$

L2 shrinks all the weights, which smooths the border. L1 drives many to about 0. Dropout silences each hidden
unit with probability $p$, afresh for every point in every update, and divides the others by $1 - p$. Pin a run,
change one thing, and compare.

### Symbols
$E$ is the mean of the losses $L$ over $n$ points, measured after the epoch with no dropout and no penalty.
$\|w\|_2 = \sqrt{\sum w^2}$ and $\|w\|_1 = \sum |w|$ run over all the weights, but not the biases.

### Common mistakes
- Saying that gradient descent lowers the test error. It sees only the training error.
- Choosing settings by the test loss, then reporting that loss. It is no longer a fair estimate.
- Expecting a penalty to help on clean, plentiful data, where there is little overfitting to cure.
- Leaving dropout on when predicting.
"""

APPROXIMATION = r"""
### The idea
One hidden layer adds up shifted, stretched copies of its activation function:

$$\hat y(x) = \sum_j v_j a_j + c \qquad a_j = f(w_j x + b_j)$$

The universal approximation theorem says that, with enough units, such a sum can come as close as you like to any
continuous curve on a closed, bounded interval, provided that $f$ is continuous and not a polynomial. Two soft
steps make a bump, and narrow bumps can come that close to any such curve. Here the units start with their bends
spread along $x$, and Adam trains them in batches of 16.

### Symbols
$v_j a_j$ is unit $j$'s piece and $c$ the output's bias. $\varepsilon$ is the widest gap at the sampled $x$, and
$E$ the mean of the squared gaps $L$.

### Common mistakes
- Reading the theorem as a promise about training. It says that good weights exist, not that descent finds them.
- Expecting it to say how many units are enough. A deeper network may need far fewer.
- Trusting the fit outside the interval.
"""
