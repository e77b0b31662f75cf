/* A second file of the toy program, into which only link-time optimisation can see. */
int twice(int number)
{
	return 2 * number;
}
