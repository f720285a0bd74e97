/** The few nearest rows by cosine, under ranges that only widen: for ARkNN. */
package arknn.search.cosine;
