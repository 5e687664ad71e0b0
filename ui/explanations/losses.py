"""What the losses page says under each view."""

LOSS = r"""
### The idea
A **loss** scores one prediction. The **cost** $J$ is the mean loss over the samples, and is what training
lowers. Learning feels a loss only through its derivative.

| Loss | $L$ | $\partial L/\partial\hat y$ | Cost |
|---|---|---|---|
| L1 | $\lvert\hat y - y\rvert$ | $\operatorname{sgn}(\hat y - y)$ | mean absolute error |
| L2 | $(\hat y - y)^2$ | $2(\hat y - y)$ | mean squared error |
| Binary log | $-y\ln\hat y - (1 - y)\ln(1 - \hat y)$ | $\frac{1 - y}{1 - \hat y} - \frac{y}{\hat y}$ | mean log loss |

A good loss is least where the prediction equals the target and grows as they part. It helps if it is also
continuous, differentiable and convex; L1 has no derivative at zero error. L1 and L2 suit regression, which
predicts a number, and log loss suits classification, which predicts a category.

### Symbols
$\hat y$ is the prediction, $y$ the target and $n$ the number of samples. For log loss, $\hat y$ is the
probability of class 1, and $0 \ln 0$ counts as 0.

### Common mistakes
- Summing the losses and forgetting to divide by $n$.
- Writing $2(y - \hat y)$, which has the wrong sign.
- Pressing a calculator's log key, which is base 10, in place of ln.
"""

CLASS = r"""
### The idea
With $N$ classes the prediction is a list of probabilities, and the target is 1 for the true class and 0 for
the others. So the log loss, or cross-entropy, keeps a single term:

$$L = -\sum_k y_k \ln \hat y_k = -\ln \hat y_{\text{true}}$$

It is 0 for a sure, right answer, and grows without limit as the true class's probability nears 0.

### Symbols
$\hat y_k$ is the probability given to class $k$, and $J$ the mean loss over $n$ samples. $0 \ln 0$ counts as 0.

### Common mistakes
- Using the largest probability, where the true class's belongs.
- Adding $\ln(1 - \hat y_k)$ terms for the other classes.
- Giving $\hat y - y$ as the derivative. That is with respect to the inputs of a softmax.
"""

OUTLIER = r"""
### The idea
Each point pulls on the line as hard as its loss is steep. Under L2 the pull is twice the error, so one far point
can outweigh many near ones. Under L1 every point off the line pulls with strength 1, so moving an outlier further above
or below it changes nothing. It is the difference between a mean and a median.

### Symbols
Each line is $\hat y = wx + b$. $\bar x$ and $\bar y$ are means over the $n$ points. MSE is the mean of
$(\hat y - y)^2$ and MAE the mean of $|\hat y - y|$. A point on the L1 line is drawn with no pull, though it can
hold the line with any strength up to 1.

### Common mistakes
- Comparing an MSE with an MAE. They have different units.
- Measuring the error at right angles to the line. It is vertical.
"""

NORMS = r"""
### The idea
A norm measures a vector's size: $\|\mathbf{x}\|_p = \left(\sum_i |x_i|^p\right)^{1/p}$. Its unit ball holds the
vectors of size at most 1: a diamond for L1, a disc for L2, and a square in the limit L∞. L0 counts the entries
that are not 0, so in the plane its ball is the two axes.

### Symbols
$x_i$ is an entry of $\mathbf{x}$. The bracket $[x_i \ne 0]$ is 1 when that holds and 0 otherwise.

### Common mistakes
- Dropping the absolute values, or the final root.
- Treating L0 as a true norm. Doubling $\mathbf{x}$ does not double it. For $0 < p < 1$ it is the triangle
  inequality that fails.
"""

SPARSE = r"""
### The idea
With more unknowns than equations, $A\mathbf{x} = \mathbf{b}$ usually has endless solutions, and a norm picks
among them. L0 picks the sparsest. Here it is found by freeing no unknown, then each one, then each pair, and so
on. There are $2^n$ such sets, and the problem is NP-hard. The least L1 is a linear programme, which is quick and often
finds the same solution. The least L2 is quick too, but is seldom sparse.

In learning, a small L0 means that few features are used, which guards against overfitting.

### Symbols
$\mathbf{a}_j$ is column $j$ of $A$. The free unknowns take their least-squares values and the rest are 0. The
miss is the length of $\mathbf{b} - A\mathbf{x}$. $\mathbf{x}_{\text{L1}}$ is the solution with the least L1 norm.

### Common mistakes
- Reading "small" as "sparse". Many small entries have a large L0.
- Assuming that L1 always agrees with L0.
"""

PENALTY = r"""
### The idea
Regularisation adds a price for large weights to the cost of the model $\hat y = \mathbf{w}\cdot\mathbf{x} + b$:

$$J_{\text{lasso}} = \text{MSE} + \lambda\|\mathbf{w}\|_1$$

$$J_{\text{ridge}} = \text{MSE} + \lambda\|\mathbf{w}\|_2^2$$

The best weights lie where a contour of the MSE just touches a ball of the norm. The diamond is often touched at
a corner, where a weight is exactly 0. The circle has no corners. The working checks one weight against the
others: at the optimum each is the best that it can be, given the rest.

### Symbols
With the means taken off the data, $G = X^\top X/n$ and $\mathbf{c} = X^\top\mathbf{y}/n$. $\rho$ is what is
left of $c_j$ once the other weights have done their part. $\operatorname{shrink}(\rho, t)$ moves $\rho$ towards
0 by $t$, and stops at 0. The cross marks the least-squares weights.

### Common mistakes
- Penalising the bias. Here it is free.
- Mixing features of different scales, which makes the penalty uneven.
- Comparing $\lambda$ across books. scikit-learn's `alpha` is $\lambda/2$ for lasso and $n\lambda$ for ridge.
"""
