"""What a problem's demo shows, beside what the problem's answers say that it should.

Each kind that has a "see it" has a function of the same name. It takes the opened demo, the problem
and the value of each part's answer, and returns the numbers seen and the numbers expected.
"""


def read(demo, *names):
    return [demo.readout[name] for name in names]
