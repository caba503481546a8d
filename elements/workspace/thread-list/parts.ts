/** The CSS parts of `<ghost-thread-list>`, for `exportparts`. */
export const threadListParts = 'new-thread,search,list,group,item,selected-item,item-menu,empty,confirm,notice';
