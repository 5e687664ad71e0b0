"""What the transfer page says under each view."""

from engine.vision.digits import CREDIT

IDEA = r"""
### The idea
A network first learns the *old* classes from many labelled digits. Its last layer, the readout, is then
replaced, and it learns the *new* classes from a handful:

- **Frozen** keeps the old features fixed and trains only the readout.
- **Fine-tuned** starts from the old features and trains everything.
- **Scratch** starts from random features and trains everything.

Transfer helps when the old task taught something that the new task needs and that a few labels cannot teach.
Clean, centred 8 × 8 digits leave little of that kind. So by default each image is laid on generated stripes, with
a random shade for each row, and seeing past them is a lesson worth passing on.

In practice the first task is a very large one in image or speech recognition, and others download the trained
network. They inherit a proven architecture as well as its weights.
"""

TIME = r"""
### Counting time
Time is counted in multiply-adds, so it is the same on every computer. For one image the features take $F$ and the
readout $R$. A layer costs that much going forward, again for its gradient if it trains, and again if the error has
to pass back through it. So $t$ updates on $n$ images cost $C = tn(F + 2R)$ frozen, and $C = tn(2F + 3R)$ otherwise.
Frozen features could be computed just once, which would save still more.
"""

EXPERIMENT = rf"""
### The experiment
The features are 8 kernels of 3 × 3 with ReLU and max pooling, or 32 dense ReLU units. Pre-training is 15 epochs of
Adam. On the new classes all three methods get the same labelled digits, the same rate and a readout of zeros,
and each Adam update uses every label. Each run has its own seed, which draws the held-out digits, the labelled
ones, the stripes and the weights. $a_1$ is run 1’s held-out accuracy and $\bar a$ the mean. A band spans
the worst run to the best.

### Common mistakes
- Believing one run. With few labels, the luck of the run can matter more than the method.
- Calling transfer free. Pre-training is paid for once, and here it usually costs more than all that follows.
- Assuming that old features can only help. Features that suit the old task alone discard what the new one needs.

{CREDIT}
"""
