import unittest

from homework import Wallet


class OverdraftTest(unittest.TestCase):
    def test_changes_nothing(self):
        wallet = Wallet()
        self.assertRaises(ValueError, wallet.spend, 1)
        self.assertEqual(wallet.balance, 0)
