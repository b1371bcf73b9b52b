def mean(marks):
    if not marks:
        raise ValueError("there are no marks")
    total = 0
    for mark in marks:
        total += mark
    return total / len(marks)


class Wallet:
    def __init__(self):
        self.balance = 0

    def add(self, amount):
        self.balance += amount

    def spend(self, amount):
        if amount > self.balance:
            raise ValueError("the balance is too low")
        self.balance -= amount
