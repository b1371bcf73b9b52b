class Wallet:
    def __init__(me):
        me.balance = 0

    def add(me, n):
        me.balance += n

    def spend(me, n):
        # Check the balance first.
        if n > me.balance:
            raise ValueError("the balance is too low")
        me.balance -= n


def mean(values):
    if not values:
        raise ValueError("there are no marks")
    t = 0
    for v in values:
        t += v
    return t / len(values)
