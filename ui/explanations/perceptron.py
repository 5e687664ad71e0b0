"""What the perceptron page says under each view."""

RULE = r"""
### The idea
A perceptron weighs its inputs, $z = \mathbf{w}\cdot\mathbf{x} + b$, and fires if the sum reaches zero:
$y = H(z)$. The inputs with $z = 0$ form a line, and $\mathbf{w}$ points to the side that fires. Learning visits
the samples in order and changes the weights only after a mistake:

$$\mathbf{w}' = \mathbf{w} + \eta\,(t - y)\,\mathbf{x} \qquad b' = b + \eta\,(t - y)$$

Fold the bias in as one more weight, on an input that is always 1, and $z$ is the dot product of
$(\mathbf{w}, b)$ and $(\mathbf{x}, 1)$. The unit fires when the angle between them is at most 90°. Adding
$\mathbf{x}$ narrows that angle and subtracting it widens it. If some line parts the classes, the rule finds
one after a finite number of updates. If none does, it never settles.

### Symbols
$t$ is the target, $y$ the output, $e = t - y$ the error and $\eta$ the learning rate. A prime marks a value
after the update. An epoch is one pass over all the samples. A threshold is a bias with the sign turned:
$\theta = -b$.

### Common mistakes
- Leaving out the bias, in the sum or in the update.
- Breaking a tie the other way. Check whether your course has $H(0) = 1$.
- Reading an acute angle as "correct". It means "fires", which is right for class 1 only.
- Stopping at the last update. The run ends after a whole epoch with no mistake.
"""

SEPARABLE = r"""
### The idea
Stretch a rubber band round each class: that is its convex hull, the set of all weighted means of its points.
A line parts the classes exactly when the two hulls share no point. Waiting for the perceptron cannot settle
this, as a thin gap may take any number of epochs. A linear programme does, here in exact arithmetic.

If a line exists, the perceptron started from zero makes at most $K = R^2\,(\|\mathbf{w}\|^2 + b^2) / m^2$
updates. Any separating line gives such a bound. The one shown need not have the widest margin.

### Symbols
The shares $\lambda$ are positive and sum to 1 in each class, and $x_{i,j}$ is coordinate $j$ of point $i$.
$m$ is the least $|z|$ of any point, $\gamma$ the margin, and $R$ the greatest length of $(\mathbf{x}, 1)$.

### Common mistakes
- Taking a long run as proof that no line exists.
- Looking only for a point inside the other hull. In XOR the hulls cross, with no such point.
- Giving $|z|$ as a distance without dividing by $\|\mathbf{w}\|$.
"""

ADALINE = r"""
### The idea
ADALINE also classifies by the sign of $z = \mathbf{w}\cdot\mathbf{x} + b$, but it measures its error before
the threshold. Its delta rule is a step down the slope of $\tfrac12 e^2$:

$$e = t - z \qquad \mathbf{w}' = \mathbf{w} + \eta\,e\,\mathbf{x} \qquad b' = b + \eta\,e$$

The perceptron beside it has the same start, rate and targets, and $e = t - \operatorname{sign}(z)$, so it
learns only from mistakes. With a small rate and enough epochs ADALINE ends near the least-squares line, even when
the classes overlap. That line need not separate classes that can be separated.

### Symbols
The target $t$ is $+1$ for class 1 and $-1$ for class 0, and $\operatorname{sign}(0) = +1$. An update shrinks
the error on its own sample when $\eta\,(\|\mathbf{x}\|^2 + 1) < 2$.

### Common mistakes
- Using the output in the error, where the sum belongs.
- Skipping the update because the sign is right.
- Keeping the rate when the inputs grow. Inputs ten times larger need about a hundredth of it, so
  standardise a table's columns as you load it.
"""

MADALINE = r"""
### The idea
MADALINE is many ADALINEs feeding a fixed OR unit. Each draws one line, and the network fires on the union of
their half-planes. Rule I changes as little as it can, and only after a wrong output:

- If the target is $+1$, only the unit whose sum is nearest to 0 learns. As none fired, that sum is the largest.
- If the target is $-1$, every unit that fired learns, one after another.

The learning unit $k$ follows the delta rule, with $e = t - z_k$. Success is not guaranteed, and depends on the start.

### Symbols
$w_{kj}$ is the weight from input $j$ to unit $k$, whose sum is $z_k$ and output $h_k = \pm 1$. The target $t$
is $+1$ for class 1 and $-1$ for class 0. With $n$ units the OR is $y = \operatorname{sign}(\sum h_k + n - 1)$.

### Common mistakes
- Training every unit when the target is $+1$. One is enough for an OR.
- Updating after a right answer, as a lone ADALINE would.
- Changing the OR unit's weights.
"""

XOR = r"""
### The idea
One line cannot give XOR, but two can: $a \oplus b = (a \lor b) \land \lnot(a \land b)$. OR, NAND and AND are
each one perceptron. The hidden units move the four inputs to new places $(h_1, h_2)$, where one line parts
them. The other way is to keep one unit and change its threshold function to a band, which has two edges.

### Symbols
$w_{kj}$ is the weight from input $j$ to hidden unit $k$. The output unit weighs the $h_k$ by $v_k$ and has
bias $c$. The bracket $[\ell \le z \le u]$ is 1 when that holds and 0 otherwise. Nothing is learnt here: you
set the weights.

### Common mistakes
- Feeding the output unit the sums $z_k$. Without the thresholds, two layers are one linear unit.
- Making NAND by turning the signs of AND's weights but not of its bias.
"""

REGION = r"""
### The idea
A perceptron fires on a half-plane, and a convex polygon is what several half-planes have in common. So give
each edge a unit whose $\mathbf{w}$ points inwards, and let an AND unit fire when all $n$ of them do:

$$y = H\left(h_1 + \dots + h_n - n + \tfrac12\right)$$

An AND of half-planes is always convex. One more layer, an OR of such regions, makes dents and islands.

### Symbols
An edge runs anticlockwise from corner $\mathbf{p}$ to corner $\mathbf{q}$. Turning it a quarter to the left
gives $\mathbf{w}$, and $b = -\mathbf{w}\cdot\mathbf{p}$ puts the line through $\mathbf{p}$. A hollow dot is
not a corner of the convex hull, so no unit uses it.

### Common mistakes
- Going round clockwise, which makes each unit fire on the outer side.
- Taking the edge's own direction for $\mathbf{w}$.
"""
