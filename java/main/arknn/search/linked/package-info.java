/**
 * ARkNNPlus's window, the only one whose search is approximate: its time hardly grows with the
 * number of rows. Start at {@code LinkedWindow}.
 */
package arknn.search.linked;
