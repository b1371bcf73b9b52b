import unittest

from homework import Wallet


class WalletTest(unittest.TestCase):
    def test_starts_empty(self):
        self.assertEqual(Wallet().balance, 0)

    def test_add_and_spend(self):
        wallet = Wallet()
        wallet.add(5)
        wallet.spend(2)
        self.assertEqual(wallet.balance, 3)
