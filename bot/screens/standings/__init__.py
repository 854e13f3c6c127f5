"""Who stands where: a server's boards, a person's record, and sharing them."""
